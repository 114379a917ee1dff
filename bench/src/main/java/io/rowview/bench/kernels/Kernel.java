package io.rowview.bench.kernels;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.pieces.DecoyAllocator;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.StructType;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A benchmark that works on one page of values, and is reported in nanoseconds per value. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Kernel.VALUES)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {
      "--add-opens=java.base/java.nio=ALL-UNNAMED",
      "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"
    })
public abstract class Kernel {
  /** The most rows that parquet-java puts in a page. */
  static final int VALUES = 20_000;

  static final int PAGE_BYTES = 1 << 20;
  static final PageCutters CUTTERS = new PageCutters(1024, PAGE_BYTES, new DecoyAllocator());

  final Random random = new Random(1);

  static Shape row(String fields) {
    return Shape.of(StructType.fromDDL(fields)).orElseThrow();
  }

  Column longs(int distinct) {
    Column column = new Column(row("c bigint").child(0));
    column.reserve(VALUES);
    for (int i = 0; i < VALUES; i++) {
      column.values[i] = random.nextInt(distinct) * 1_000_003L;
    }
    return column;
  }

  Column strings(int distinct) {
    Column column = new Column(row("c string").child(0));
    column.reserve(VALUES);
    for (int i = 0; i < VALUES; i++) {
      byte[] value = (random.nextInt(distinct) + " Main Street").getBytes(StandardCharsets.UTF_8);
      column.starts[i] = column.claimBytes(value.length);
      column.lengths[i] = value.length;
      System.arraycopy(value, 0, column.bytes, column.starts[i], value.length);
    }
    return column;
  }
}
