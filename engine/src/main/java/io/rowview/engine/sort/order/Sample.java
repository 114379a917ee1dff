package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Keeps the keys of some rows, one from each of so many equal stretches of its input. */
public final class Sample implements ColumnSink {
  private final RowOrder order;
  private final int[] ordinals;
  private final Column[] kept;
  private final long rows;
  private final int size;

  /** Rows at even steps could all fall on one key of an input that repeats. */
  private final SplittableRandom jitter = new SplittableRandom(0);

  private int count;
  private long seen;
  private long next;

  /** The size must not pass the number of rows that are to come. */
  public Sample(RowOrder order, Shape row, long rows, int size) {
    this.order = order;
    this.ordinals =
        IntStream.concat(
                Arrays.stream(order.keys).mapToInt(OrderKey::ordinal),
                Arrays.stream(order.cutKeys).mapToInt(CutKey::missingOrdinal))
            .distinct()
            .toArray();
    this.kept = new Column(row).children;
    this.rows = rows;
    this.size = size;
    this.next = drawNext();
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    while (count < size && next < seen + to - from) {
      int row = from + (int) (next - seen);
      for (CutKey key : order.cutKeys) {
        key.complete(columns, row);
      }
      for (int ordinal : ordinals) {
        append(columns[ordinal], row, kept[ordinal]);
      }
      order.cutAgain(columns, row, row + 1);
      count++;
      next = drawNext();
    }
    seen += to - from;
  }

  public Splitters cutInto(int ranges) {
    return new Splitters(order, kept, count, Math.min(ranges, count));
  }

  /** Not through a view of the row, which would fail on a decimal that is too long for its type. */
  private static void append(Column source, int row, Column target) {
    int position = target.size++;
    target.reserve(target.size);
    if (source.isNull(row)) {
      target.nulls[position] = 1;
      target.hasNulls = true;
      return;
    }
    Column holder = source.dictionary == null ? source : source.dictionary;
    int at = holder == source ? row : source.ids[row];
    Kind kind = target.shape.kind();
    if (kind == Kind.BYTES) {
      int start = target.claimBytes(holder.lengths[at]);
      System.arraycopy(holder.bytes, holder.starts[at], target.bytes, start, holder.lengths[at]);
      target.starts[position] = start;
      target.lengths[position] = holder.lengths[at];
    } else {
      target.values[position] = holder.values[at];
    }
    if (kind == Kind.WIDE_DECIMAL) {
      target.highs[position] = holder.highs[at];
    }
  }

  private long drawNext() {
    return jitter.nextLong(rows * count / size, rows * (count + 1) / size);
  }
}
