package io.rowview.bench.kernels;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.sort.Grouper;
import io.rowview.engine.source.Sort;
import java.io.IOException;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Takes rows, and hands them back in the order of a string key, without spilling. */
@OperationsPerInvocation(GroupBenchmark.PASSES * Kernel.VALUES)
@Warmup(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class GroupBenchmark extends Kernel {
  static final int PASSES = 10;

  @Param({"16", "10000"})
  public int keys;

  private SparkSession spark;
  private SortExec sort;
  private Sort described;
  private StructType schema;
  private UnsafeRow[] rows;
  private Column[] columns;

  @Setup
  public void start() {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.log.level", "ERROR")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.buffer.pageSize", "1m")
            .getOrCreate();
    sort =
        (SortExec)
            spark
                .sql("select string(id) k, id v from range(9) sort by k")
                .queryExecution()
                .sparkPlan();
    schema = sort.schema();
    described =
        new Sort(
            Seqs.toList(sort.sortOrder(), SortOrder.class),
            Seqs.toList(sort.output(), Attribute.class),
            false,
            sort::longMetric);
    columns = new Column[] {strings(keys), longs(1 << 30)};
    UnsafeProjection projection = UnsafeProjection.create(schema);
    rows =
        IntStream.range(0, VALUES)
            .mapToObj(i -> projection.apply(rowAt(i)).copy())
            .toArray(UnsafeRow[]::new);
  }

  /** Grouper and sorter take their memory from the thread's task, which keeps them alive. */
  @Setup(Level.Invocation)
  public void beginTask() {
    TaskMemoryManager memory = new TaskMemoryManager(SparkEnv.get().memoryManager(), 0);
    TaskContext$.MODULE$.setTaskContext(
        new TaskContextImpl(
            0,
            0,
            0,
            0,
            0,
            1,
            memory,
            new Properties(),
            null,
            TaskMetrics.empty(),
            1,
            scala.collection.immutable.Map$.MODULE$.empty()));
  }

  @TearDown
  public void stop() {
    TaskContext$.MODULE$.unset();
    spark.stop();
  }

  @Benchmark
  public void rowviewFromColumns(Blackhole hole) {
    try (Grouper grouper = Grouper.ofColumns(schema, described, Budget.ofTask(1))) {
      for (int pass = 0; pass < PASSES; pass++) {
        for (int from = 0; from < VALUES; from += VALUES / 5) {
          grouper.write(columns, from, from + VALUES / 5);
        }
      }
      grouper.finish().asRuns().orElseThrow().forEach(run -> run.writeTo(new Drain(hole)));
    }
  }

  @Benchmark
  public void rowviewFromRows(Blackhole hole) {
    try (Grouper grouper = Grouper.ofRows(schema, described, Budget.ofTask(1))) {
      for (int pass = 0; pass < PASSES; pass++) {
        for (UnsafeRow row : rows) {
          grouper.write(row);
        }
      }
      grouper.finish().asRuns().orElseThrow().forEach(run -> run.writeTo(new Drain(hole)));
    }
  }

  @Benchmark
  public void stock(Blackhole hole) throws IOException {
    UnsafeExternalRowSorter sorter = sort.createSorter();
    for (int pass = 0; pass < PASSES; pass++) {
      for (UnsafeRow row : rows) {
        sorter.insertRow(row);
      }
    }
    for (var sorted = sorter.sort(); sorted.hasNext(); ) {
      hole.consume(sorted.next());
    }
  }

  private InternalRow rowAt(int position) {
    Column key = columns[0];
    UTF8String text = UTF8String.fromBytes(key.bytes, key.starts[position], key.lengths[position]);
    return new GenericInternalRow(new Object[] {text, columns[1].values[position]});
  }

  private record Drain(Blackhole hole) implements RowSink {
    @Override
    public void write(InternalRow row) {
      hole.consume(row);
    }

    @Override
    public void write(Column[] columns, int from, int to) {
      hole.consume(columns);
    }
  }
}
