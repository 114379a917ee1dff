package io.rowview.engine.shuffle;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.RowView;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Makes blocks of unsafe rows, which it copies, and of columns, which it lays out as rows. */
final class BlockFiller implements RowSink {
  private final StructType schema;
  private final BlockSink sink;
  private final RowBlock block;
  private @Nullable RowLayer layer;
  private @Nullable UnsafeProjection toUnsafe;

  BlockFiller(StructType schema, BlockSink sink, Budget budget) {
    this.schema = schema;
    this.sink = sink;
    this.block = new RowBlock(schema.length());
    budget.part().tryHold(block.mostRetainedBytes());
  }

  @Override
  public void write(InternalRow row) {
    UnsafeRow unsafe = (UnsafeRow) row;
    if (unsafe.getSizeInBytes() > RowBlock.LARGEST_ROW) {
      flush();
      sink.write(unsafe);
      return;
    }
    if (block.isFull()) {
      flush();
    }
    block.add(unsafe);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    flush();
    for (int at = from; at < to; at += RowBlock.MOST_ROWS) {
      lay(columns, at, Math.min(RowBlock.MOST_ROWS, to - at));
    }
  }

  /** If the sink throws, the rows are dropped. */
  void flush() {
    try {
      if (block.count() > 0) {
        sink.write(block);
      }
    } finally {
      block.clear();
    }
  }

  private void lay(Column[] columns, int from, int rows) {
    if (layer == null) {
      layer = new RowLayer(columns.length);
    }
    long[] sizes = layer.measure(columns, from, rows);
    for (int next = 0; next < rows; ) {
      int first = next;
      while (next < rows && sizes[next] <= RowBlock.LARGEST_ROW && !block.isFull()) {
        block.claim((int) sizes[next++]);
      }
      if (next > first) {
        layer.lay(columns, from + first, block);
        flush();
      } else {
        sink.write(bySpark(columns, from + next++));
      }
    }
  }

  private UnsafeRow bySpark(Column[] columns, int position) {
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(schema);
    }
    return toUnsafe.apply(new RowView().at(columns, position));
  }
}
