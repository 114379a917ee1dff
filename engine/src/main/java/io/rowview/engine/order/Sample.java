package io.rowview.engine.order;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.spark.sql.catalyst.InternalRow;

/** Keeps the keys of some rows, one from each of so many equal stretches of its input. */
public final class Sample implements ColumnSink {
  private final RowOrder order;
  private final int[] ordinals;
  private final Column[] kept;
  private final long rows;
  private final int size;
  private final GetterReader reader = GetterReader.forRows();
  private final RowView view = new RowView();

  /** Rows at even steps could all fall on one key of an input that repeats. */
  private final SplittableRandom jitter = new SplittableRandom(0);

  private int count;
  private long seen;
  private long next;

  /** The size must not pass the number of rows that are to come. */
  public Sample(RowOrder order, Shape row, long rows, int size) {
    this.order = order;
    this.ordinals = Arrays.stream(order.keys).mapToInt(OrderKey::ordinal).distinct().toArray();
    this.kept = new Column(row).children;
    this.rows = rows;
    this.size = size;
    this.next = drawNext();
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    while (count < size && next < seen + to - from) {
      InternalRow row = view.at(columns, from + (int) (next - seen));
      for (int ordinal : ordinals) {
        reader.tryAppend(kept[ordinal], row, ordinal, Long.MAX_VALUE);
      }
      count++;
      next = drawNext();
    }
    seen += to - from;
  }

  public Splitters cutInto(int ranges) {
    return new Splitters(order, kept, count, Math.min(ranges, count));
  }

  private long drawNext() {
    return jitter.nextLong(rows * count / size, rows * (count + 1) / size);
  }
}
