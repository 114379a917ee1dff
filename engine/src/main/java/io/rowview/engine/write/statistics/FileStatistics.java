package io.rowview.engine.write.statistics;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.NestedField;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Gathers some statistics of the data columns of one file. */
final class FileStatistics implements RowSink {
  private static final int BLOCK_ROWS = 2048;

  private static final class Field {
    final NestedField nested;
    @Nullable Bounds bounds;
    long nulls;

    Field(NestedField nested) {
      this.nested = nested;
    }
  }

  private final Map<List<Integer>, Field> fields = new LinkedHashMap<>();
  private int[] scratch = {};
  private long rows;

  FileStatistics(Shape data, List<Statistic> wanted) {
    for (Statistic statistic : wanted) {
      if (statistic.measure() != Statistic.Measure.ROWS) {
        Field field =
            fields.computeIfAbsent(
                statistic.path(), path -> new Field(new NestedField(data, path)));
        if (statistic.measure() != Statistic.Measure.NULLS && field.bounds == null) {
          field.bounds = new Bounds(field.nested.shape());
        }
      }
    }
  }

  boolean isEmpty() {
    return rows == 0;
  }

  /** The statistic must be one of those wanted. */
  @Nullable Object valueOf(Statistic statistic) {
    if (statistic.measure() == Statistic.Measure.ROWS) {
      return rows;
    }
    Field field = Objects.requireNonNull(fields.get(statistic.path()));
    if (statistic.measure() == Statistic.Measure.NULLS) {
      return field.nulls;
    }
    Bounds bounds = Objects.requireNonNull(field.bounds);
    return statistic.measure() == Statistic.Measure.MIN ? bounds.min() : bounds.max();
  }

  @Override
  public void write(InternalRow row) {
    rows++;
    for (Field field : fields.values()) {
      Object value = field.nested.valueIn(row);
      if (value == null) {
        field.nulls++;
      } else if (field.bounds != null) {
        field.bounds.add(value);
      }
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    rows += to - from;
    scratch = RawArrays.atLeast(scratch, Math.min(BLOCK_ROWS, to - from));
    for (Field field : fields.values()) {
      if (field.bounds == null && !field.nested.mayBeNullIn(columns)) {
        continue;
      }
      for (int at = from; at < to; at += BLOCK_ROWS) {
        int end = Math.min(to, at + BLOCK_ROWS);
        int values = field.nested.findValues(columns, at, end, scratch);
        field.nulls += end - at - values;
        if (field.bounds != null) {
          field.bounds.add(field.nested.in(columns), scratch, values);
        }
      }
    }
  }
}
