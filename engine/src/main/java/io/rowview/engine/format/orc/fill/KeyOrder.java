package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;

/** The order in which ORC's {@code OrcMap}, a tree of Hadoop writables, keeps a map's keys. */
final class KeyOrder {
  private static final int INSERTION_SORT_LIMIT = 16;

  private final TypeDescription.Category category;
  private final KeyOrder[] children;

  private KeyOrder(TypeDescription.Category category, KeyOrder[] children) {
    this.category = category;
    this.children = children;
  }

  static KeyOrder of(TypeDescription key) {
    return new KeyOrder(
        key.getCategory(),
        key.getChildren() == null
            ? new KeyOrder[0]
            : key.getChildren().stream().map(KeyOrder::of).toArray(KeyOrder[]::new));
  }

  /**
   * Sorts one map's entries, whose positions lie in a range of {@code keys}. Of equal keys it keeps
   * the first, with the last one's value.
   *
   * @param values receives the positions of the values
   * @return how many entries are left
   */
  int arrange(Column column, int[] keys, int[] values, int from, int to) {
    boolean distinct = to - from <= INSERTION_SORT_LIMIT && insertionSort(column, keys, from, to);
    if (distinct) {
      for (int i = from; i < to; i++) {
        values[i] = keys[i];
      }
      return to - from;
    }
    int[] sorted =
        to - from <= INSERTION_SORT_LIMIT
            ? Arrays.copyOfRange(keys, from, to)
            : Arrays.stream(keys, from, to)
                .boxed()
                .sorted((a, b) -> compare(column, a, b))
                .mapToInt(Integer::intValue)
                .toArray();
    int end = from;
    for (int position : sorted) {
      if (end == from || compare(column, keys[end - 1], position) != 0) {
        keys[end++] = position;
      }
      values[end - 1] = position;
    }
    return end - from;
  }

  /** A stable sort, which returns whether all keys differ. */
  private boolean insertionSort(Column column, int[] keys, int from, int to) {
    boolean distinct = true;
    for (int next = from + 1; next < to; next++) {
      int position = keys[next];
      int slot = next;
      int order = 1;
      while (slot > from && (order = compare(column, keys[slot - 1], position)) > 0) {
        keys[slot] = keys[slot - 1];
        slot--;
      }
      keys[slot] = position;
      distinct &= order != 0;
    }
    return distinct;
  }

  private int compare(Column column, int a, int b) {
    if (column.isNull(a) || column.isNull(b)) {
      return Boolean.compare(column.isNull(a), column.isNull(b));
    }
    Column dictionary = column.dictionary;
    return dictionary == null
        ? comparePresent(column, a, b)
        : comparePresent(dictionary, column.ids[a], column.ids[b]);
  }

  private int comparePresent(Column column, int a, int b) {
    long[] values = column.values;
    return switch (category) {
      case STRING, BINARY -> compareBytes(column, a, b);
      case FLOAT ->
          Float.compare(
              Float.intBitsToFloat((int) values[a]), Float.intBitsToFloat((int) values[b]));
      case DOUBLE ->
          Double.compare(Double.longBitsToDouble(values[a]), Double.longBitsToDouble(values[b]));
      // Spark's DaysWritable never sets the field that it is compared by, so all dates are equal.
      case DATE -> 0;
      case TIMESTAMP ->
          Long.compare(
              RebaseDateTime.rebaseGregorianToJulianMicros(values[a]),
              RebaseDateTime.rebaseGregorianToJulianMicros(values[b]));
      case STRUCT -> compareFields(column, a, b);
      case LIST -> compareElements(column, a, b);
      default ->
          column.shape.kind() == Kind.WIDE_DECIMAL
              ? compareWide(column, a, b)
              : Long.compare(values[a], values[b]);
    };
  }

  private static int compareBytes(Column column, int a, int b) {
    byte[] bytes = column.bytes;
    int startA = column.starts[a];
    int startB = column.starts[b];
    int lengthA = column.lengths[a];
    int lengthB = column.lengths[b];
    long headA = RawArrays.head(bytes, startA, lengthA);
    long headB = RawArrays.head(bytes, startB, lengthB);
    return headA != headB
        ? Long.compareUnsigned(Long.reverseBytes(headA), Long.reverseBytes(headB))
        : Arrays.compareUnsigned(bytes, startA, startA + lengthA, bytes, startB, startB + lengthB);
  }

  private static int compareWide(Column column, int a, int b) {
    int order = Long.compare(column.highs[a], column.highs[b]);
    return order != 0 ? order : Long.compareUnsigned(column.values[a], column.values[b]);
  }

  private int compareFields(Column column, int a, int b) {
    int order = 0;
    for (int i = 0; order == 0 && i < children.length; i++) {
      order = children[i].compare(column.children[i], column.fieldsAt(a), column.fieldsAt(b));
    }
    return order;
  }

  private int compareElements(Column column, int a, int b) {
    int shared = Math.min(column.lengths[a], column.lengths[b]);
    int order = 0;
    for (int i = 0; order == 0 && i < shared; i++) {
      order = children[0].compare(column.children[0], column.starts[a] + i, column.starts[b] + i);
    }
    return order != 0 ? order : Integer.compare(column.lengths[a], column.lengths[b]);
  }
}
