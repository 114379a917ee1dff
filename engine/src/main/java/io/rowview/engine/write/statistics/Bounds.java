package io.rowview.engine.write.statistics;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest value of one field so far, as Spark's {@code min} and {@code max} keep
 * them.
 */
final class Bounds {
  /** Entries of a dictionary beyond these are compared each time, so that the marks stay small. */
  private static final int MOST_MARKS = 1 << 14;

  private final Shape shape;
  private final Comparator<Object> order;
  private final Extremes extremes = new Extremes();
  private final RowView view = new RowView();
  private @Nullable Object min;
  private @Nullable Object max;

  /** The dictionary of which the marked entries have been compared. */
  private @Nullable Column marked;

  private boolean[] marks = {};

  Bounds(Shape shape) {
    this.shape = shape;
    this.order = TypeUtils.getInterpretedOrdering(shape.type());
  }

  @Nullable Object min() {
    return min;
  }

  @Nullable Object max() {
    return max;
  }

  void add(Object value) {
    add(value, value);
  }

  /** None of the values at these positions is null. The positions are overwritten. */
  void add(Column column, int[] positions, int values) {
    Column dictionary = column.dictionary;
    int count =
        dictionary == null ? values : toNewEntries(dictionary, column.ids, positions, values);
    if (count > 0) {
      Column[] holder = {dictionary == null ? column : dictionary};
      extremes.find(shape.kind(), holder[0], positions, count);
      add(valueAt(holder, extremes.least), valueAt(holder, extremes.greatest));
    }
  }

  private void add(Object least, Object greatest) {
    if (min == null || order.compare(least, min) < 0) {
      min = InternalRow.copyValue(least);
    }
    if (max == null || order.compare(greatest, max) > 0) {
      max = InternalRow.copyValue(greatest);
    }
  }

  private Object valueAt(Column[] holder, int position) {
    return Objects.requireNonNull(view.at(holder, position).get(0, shape.type()));
  }

  /** In the order in which they first occur, which decides between the two zeros. */
  private int toNewEntries(Column dictionary, int[] ids, int[] positions, int values) {
    boolean[] seen = marksOf(dictionary);
    int count = 0;
    for (int i = 0; i < values; i++) {
      int id = ids[positions[i]];
      if (id >= seen.length) {
        positions[count++] = id;
      } else if (!seen[id]) {
        seen[id] = true;
        positions[count++] = id;
      }
    }
    return count;
  }

  private boolean[] marksOf(Column dictionary) {
    if (dictionary != marked) {
      marked = dictionary;
      marks = new boolean[0];
    }
    int wanted = Math.min(MOST_MARKS, dictionary.size);
    if (marks.length < wanted) {
      marks = Arrays.copyOf(marks, Math.min(MOST_MARKS, RawArrays.grown(marks.length, wanted)));
    }
    return marks;
  }
}
