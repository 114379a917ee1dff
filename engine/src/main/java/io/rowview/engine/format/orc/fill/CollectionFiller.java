package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.jspecify.annotations.Nullable;

/** Lists, and maps, whose entries stock passes through a {@code TreeMap}. */
final class CollectionFiller extends Filler<MultiValuedColumnVector> {
  /** ORC's list statistics record a vector's capacity, so vectors must grow as stock's do. */
  private static final int GROWTH = 3;

  final Filler<?>[] children;
  final @Nullable KeyOrder keyOrder;
  private final boolean nests;
  private final boolean holdsNarrowDecimals;

  /** The positions of the elements to copy; of a map, those of the keys. */
  private int[] firsts = {};

  private int[] mapValues = {};

  CollectionFiller(
      Shape shape,
      MultiValuedColumnVector vector,
      Filler<?>[] children,
      @Nullable KeyOrder keyOrder) {
    super(vector);
    this.holdsNarrowDecimals = shape.children().stream().anyMatch(c -> c.kind() == Kind.DECIMAL);
    this.children = children;
    this.keyOrder = keyOrder;
    this.nests = Arrays.stream(children).anyMatch(Filler::holdsCollections);
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    int base = vector.childCount;

    int total = 0;
    for (int i = 0; i < count; i++) {
      if (positions[i] == ABSENT) {
        continue;
      }
      int length = select(column, positions[i], total);
      place(at + i, length, base > 0);
      total += length;
    }
    children[0].fill(column.children[0], firsts, total, base, false);
    if (keyOrder != null) {
      children[1].fill(column.children[1], mapValues, total, base, false);
    }
  }

  /** Makes room for one collection's elements, and returns where the first goes. */
  int place(int at, int length) {
    return place(at, length, vector.childCount > 0);
  }

  private int place(int at, int length, boolean keepsElements) {
    int first = vector.childCount;
    vector.offsets[at] = first;
    vector.lengths[at] = length;
    vector.childCount = first + length;
    if (vector.childCount > children[0].vector.isNull.length) {
      for (Filler<?> child : children) {
        child.vector.ensureSize(vector.childCount * GROWTH, keepsElements);
      }
    }
    return first;
  }

  @Override
  boolean holdsCollections() {
    return true;
  }

  @Override
  long elements(Column column, int position) {
    if (column.isNull(position)) {
      return 0;
    }
    int start = column.starts[position];
    int length = column.lengths[position];
    long below = 0;
    if (nests) {
      for (int child = 0; child < children.length; child++) {
        for (int i = 0; i < length; i++) {
          below += children[child].elements(column.children[child], start + i);
        }
      }
    }
    return Math.max(length, below);
  }

  @Override
  void reset() {
    for (Filler<?> child : children) {
      child.reset();
    }
  }

  /** Lists one collection's elements from index {@code at} on, and returns how many it keeps. */
  private int select(Column column, int position, int at) {
    int start = column.starts[position];
    int length = column.lengths[position];
    if (at + length > firsts.length) {
      firsts = RawArrays.atLeast(firsts, at + length);
      mapValues = keyOrder == null ? mapValues : RawArrays.atLeast(mapValues, firsts.length);
    }
    for (int i = 0; i < length; i++) {
      firsts[at + i] = start + i;
    }
    if (holdsNarrowDecimals) {
      checkDecimals(column, start, start + length);
    }
    return keyOrder == null
        ? length
        : keyOrder.arrange(column.children[0], firsts, mapValues, at, at + length);
  }

  private static void checkDecimals(Column column, int from, int to) {
    for (Column child : column.children) {
      Column dictionary = child.dictionary;
      for (int i = from; i < to && child.shape.kind() == Kind.DECIMAL; i++) {
        if (!child.isNull(i)) {
          Decimals.checkElement(
              child.shape, dictionary == null ? child.values[i] : dictionary.values[child.ids[i]]);
        }
      }
    }
  }
}
