package io.rowview.parquet;

import io.rowview.column.Shape;
import io.rowview.host.StockParquetWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.StructType;

/** A task's idle encoders, so that each file does not grow buffers and dictionaries anew. */
final class EncoderPool {
  private static final int MOST_IDLE = 8;

  record Lease(StructType schema, MessageType parquetSchema, ParquetEncoder encoder) {}

  private final Deque<Lease> idle = new ArrayDeque<>();

  synchronized Lease take(StockParquetWriter stock) {
    StructType schema = stock.sparkWriteSupport().schema();
    Lease lease = idle.pollFirst();
    if (lease != null
        && lease.schema().equals(schema)
        && lease.parquetSchema().equals(stock.schema())) {
      return lease;
    }
    return new Lease(
        schema, stock.schema(), new ParquetEncoder(Shape.of(schema).orElseThrow(), stock));
  }

  synchronized void put(Lease lease) {
    if (idle.size() < MOST_IDLE && lease.encoder().isWorthKeeping()) {
      idle.addFirst(lease);
    }
  }
}
