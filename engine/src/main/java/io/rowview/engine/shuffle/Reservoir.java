package io.rowview.engine.shuffle;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.random.XORShiftRandom;

/**
 * The sample from which the driver chooses the bounds of ranges. It draws what Spark draws, but
 * makes a key only of a row that is drawn.
 */
public final class Reservoir implements RowSink {
  private final Object[] keys;
  private final Random random;
  private final Function<InternalRow, Object> keyOf;
  private final RowView view = new RowView();
  private long rows;

  /** The array has the sample's size and type. A key must not refer to its row. */
  public Reservoir(Object[] empty, long seed, Function<InternalRow, Object> keyOf) {
    this.keys = empty;
    this.random = new XORShiftRandom(seed);
    this.keyOf = keyOf;
  }

  @Override
  public void write(InternalRow row) {
    long place = draw();
    if (place < keys.length) {
      keys[(int) place] = keyOf.apply(row);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int position = from; position < to; position++) {
      write(view.at(columns, position));
    }
  }

  public Object[] sample() {
    return rows < keys.length ? Arrays.copyOf(keys, (int) rows) : keys;
  }

  public long rows() {
    return rows;
  }

  private long draw() {
    rows++;
    return rows <= keys.length ? rows - 1 : (long) (random.nextDouble() * (double) rows);
  }
}
