package io.rowview.bench.kernels;

import io.rowview.engine.format.parquet.levels.IdEncoder;
import java.io.IOException;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Encodes dictionary ids as runs and bit-packed groups. */
public class PackingBenchmark extends Kernel {
  @Param({"3", "11", "18"})
  public int width;

  @Param({"1", "30"})
  public int meanRun;

  private final int[] ids = new int[VALUES];
  private final IdEncoder encoder = new IdEncoder();

  @Setup
  public void draw() {
    for (int i = 1; i < VALUES; i++) {
      ids[i] = random.nextInt(meanRun) == 0 ? random.nextInt(1 << width) : ids[i - 1];
    }
  }

  @Benchmark
  public long rowview() {
    encoder.begin(1 << width);
    encoder.add(ids, VALUES);
    encoder.finish();
    return encoder.cut(CUTTERS.ofIds(PAGE_BYTES)).size();
  }

  @Benchmark
  public long stock() throws IOException {
    try (RunLengthBitPackingHybridEncoder stock =
        new RunLengthBitPackingHybridEncoder(
            width, 1024, PAGE_BYTES, new HeapByteBufferAllocator())) {
      for (int id : ids) {
        stock.writeInt(id);
      }
      return stock.toBytes().size();
    }
  }
}
