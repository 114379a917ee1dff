package io.rowview.engine.format.parquet;

import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A task's idle encoders, so that each file does not grow buffers and dictionaries anew. */
public final class EncoderPool {
  private static final int MOST_IDLE = 8;

  private record Idle(StructType schema, MessageType parquetSchema, ParquetEncoder encoder) {}

  private final Deque<Idle> idle = new ArrayDeque<>();

  private final Budget budget;

  /** Absent where files are written on several threads. */
  private final @Nullable Workspace shared;

  public EncoderPool(Task task) {
    budget = task.budget();
    shared = task.policy().writers() == 1 ? new Workspace(budget) : null;
  }

  /** An encoder of the task's, for a file that has had no row yet. */
  public FileEncoder open(StockWriter stock, ValueRules rules) {
    ParquetEncoder encoder = take(stock, rules);
    encoder.open(stock);
    return encoder;
  }

  private synchronized ParquetEncoder take(StockWriter stock, ValueRules rules) {
    StructType schema = rules.schema();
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
        rules,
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
