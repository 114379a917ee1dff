package io.rowview.bench.kernels;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.PresentValues;
import io.rowview.engine.format.parquet.values.ChunkSettings;
import io.rowview.engine.format.parquet.values.Conversion;
import io.rowview.engine.format.parquet.values.EncodedPage;
import io.rowview.engine.format.parquet.values.PageValues;
import io.rowview.engine.format.parquet.values.Scratch;
import io.rowview.engine.format.parquet.values.ValuesFactory;
import io.rowview.engine.memory.Budget;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Writes a plain page and finds its least and greatest value, which rowview does in one step. */
@SuppressWarnings("NullAway.Init")
public class StatisticsBenchmark extends Kernel {
  @Param({"INT64", "BINARY"})
  public PrimitiveTypeName physicalType;

  private final PresentValues all = new PresentValues();
  private final ValuesWriter stock =
      new PlainValuesWriter(1024, PAGE_BYTES, new HeapByteBufferAllocator());

  private PrimitiveType type;
  private Column column;
  private PageValues values;
  private Statistics<?> statistics;

  @Setup
  public void draw() {
    type = Types.required(physicalType).named("c");
    column = physicalType == PrimitiveTypeName.INT64 ? longs(1 << 30) : strings(1 << 30);
    all.dense = true;
    all.count = VALUES;
    values =
        ValuesFactory.create(column.shape, type, Conversion.NONE, new Scratch(), Budget.ofTask(1));
    values.startChunk(new ChunkSettings(null, false, null, CUTTERS, null));
  }

  @Benchmark
  public long rowview() {
    statistics = Statistics.createStats(type);
    values.startPage();
    values.add(column, all, VALUES);
    EncodedPage page = values.finishPage();
    page.addTo(statistics);
    return page.bytes().size();
  }

  @Benchmark
  public long stock() {
    statistics = Statistics.createStats(type);
    stock.reset();
    for (int i = 0; i < VALUES; i++) {
      if (physicalType == PrimitiveTypeName.INT64) {
        stock.writeLong(column.values[i]);
        statistics.updateStats(column.values[i]);
      } else {
        Binary value =
            Binary.fromReusedByteArray(column.bytes, column.starts[i], column.lengths[i]);
        stock.writeBytes(value);
        statistics.updateStats(value);
      }
    }
    return stock.getBytes().size();
  }
}
