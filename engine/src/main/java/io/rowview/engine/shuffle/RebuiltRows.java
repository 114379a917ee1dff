package io.rowview.engine.shuffle;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.memory.Budget;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/** Lays columns out as Spark's unsafe rows, for a consumer that takes one at a time. */
public final class RebuiltRows implements RowSink {
  private final Consumer<UnsafeRow> consumer;
  private final BlockFiller filler;

  public RebuiltRows(StructType schema, Consumer<UnsafeRow> consumer, Budget budget) {
    this.consumer = consumer;
    BlockSink eachRow =
        new BlockSink() {
          @Override
          public void write(RowBlock rows) {
            for (int i = 0; i < rows.count(); i++) {
              consumer.accept(rows.row(i));
            }
          }

          @Override
          public void write(UnsafeRow large) {
            consumer.accept(large);
          }
        };
    filler = new BlockFiller(schema, eachRow, budget);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    filler.write(columns, from, to);
  }

  @Override
  public void write(InternalRow row) {
    consumer.accept((UnsafeRow) row);
  }
}
