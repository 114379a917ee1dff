package io.rowview.bench.kernels;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.RowGatherer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Turns rows of five fields into columns: unsafe rows, as most plans give, or generic ones. */
@SuppressWarnings("NullAway.Init")
public class GatherBenchmark extends Kernel {
  private static final String FIELDS = "id bigint, n int, x double, s string, a array<int>";

  @Param({"true", "false"})
  public boolean unsafe;

  private final InternalRow[] rows = new InternalRow[VALUES];
  private RowGatherer gatherer;

  @Setup
  public void draw(Blackhole sink) {
    UnsafeProjection projection = UnsafeProjection.create(StructType.fromDDL(FIELDS));
    for (int i = 0; i < VALUES; i++) {
      Object[] values = {
        (long) i,
        random.nextInt(),
        random.nextInt(10) == 0 ? null : (Object) random.nextDouble(),
        UTF8String.fromString("name " + random.nextInt(5000)),
        new GenericArrayData(random.ints(random.nextInt(5)).boxed().toArray())
      };
      InternalRow row = new GenericInternalRow(values);
      rows[i] = unsafe ? projection.apply(row).copy() : row;
    }
    gatherer =
        new RowGatherer(
            row(FIELDS),
            RowSink.of((columns, from, to) -> sink.consume(columns), sink::consume),
            Budget.ofTask(1));
  }

  @Benchmark
  public void rowview() {
    for (InternalRow row : rows) {
      gatherer.add(row);
    }
    gatherer.flush();
  }
}
