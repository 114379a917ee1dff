package io.rowview.parquet;

import io.rowview.column.Budget;
import io.rowview.column.Shape;
import io.rowview.host.StockParquetWriter;
import io.rowview.task.WriteTask;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A task's idle encoders, so that each file does not grow buffers and dictionaries anew. */
final class EncoderPool {
  private static final int MOST_IDLE = 8;

  private record Idle(StructType schema, MessageType parquetSchema, ParquetEncoder encoder) {}

  private final Deque<Idle> idle = new ArrayDeque<>();

  private final Budget budget;

  /** Absent where files are written on several threads. */
  private final @Nullable Workspace shared;

  EncoderPool(WriteTask task) {
    budget = task.budget();
    shared = task.writers() == 1 ? new Workspace(budget) : null;
  }

  synchronized ParquetEncoder take(StockParquetWriter stock) {
    StructType schema = stock.sparkWriteSupport().schema();
    MessageType parquetSchema = stock.schema();
    Idle last = idle.pollFirst();
    if (last != null) {
      if (last.schema().equals(schema) && last.parquetSchema().equals(parquetSchema)) {
        return last.encoder();
      }
      last.encoder().discard();
    }
    Budget own = budget.part();
    return new ParquetEncoder(
        Shape.of(schema).orElseThrow(),
        stock,
        shared == null ? new Workspace(own) : shared,
        own,
        encoder -> put(new Idle(schema, parquetSchema, encoder)));
  }

  private synchronized void put(Idle done) {
    if (idle.size() < MOST_IDLE) {
      idle.addFirst(done);
    } else {
      done.encoder().discard();
    }
  }
}
