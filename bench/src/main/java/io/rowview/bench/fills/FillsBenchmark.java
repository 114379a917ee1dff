package io.rowview.bench.fills;

import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The fills of Spark's own vectors, in JVMs with and without the built agent. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class FillsBenchmark {
  private static final String AGENT = "-javaagent:agent/target/rowview.jar=patches=fills";

  /** Each method that the patch changes. */
  public enum Fill {
    ON_HEAP_BOOLEANS,
    ON_HEAP_BYTES,
    ON_HEAP_SHORTS,
    ON_HEAP_LONGS,
    OFF_HEAP_NULLS,
    OFF_HEAP_NOT_NULLS,
    OFF_HEAP_BOOLEANS,
    OFF_HEAP_BYTES,
    OFF_HEAP_SHORTS,
    OFF_HEAP_INTS,
    OFF_HEAP_FLOATS
  }

  @Param public Fill fill;

  /** Fields, so that the range is as unknown to the JIT as it is in a scan. */
  @Param({"1", "8", "64", "512", "4096", "65536"})
  public int count;

  public int rowId = 3;
  public byte value = 7;

  private WritableColumnVector vector;
  private Runnable call;
  private long plainMemory;

  @Setup
  public void allocate() {
    int capacity = rowId + count;
    plainMemory = Platform.allocateMemory(capacity);
    vector =
        fill.name().startsWith("ON_HEAP")
            ? new OnHeapColumnVector(capacity, type())
            : new OffHeapColumnVector(capacity, type());
    // A vector without nulls has nothing to do in putNotNulls.
    vector.putNull(0);
    call =
        switch (fill) {
          case OFF_HEAP_NULLS -> () -> vector.putNulls(rowId, count);
          case OFF_HEAP_NOT_NULLS -> () -> vector.putNotNulls(rowId, count);
          case ON_HEAP_BOOLEANS, OFF_HEAP_BOOLEANS ->
              () -> vector.putBooleans(rowId, count, value > 0);
          case ON_HEAP_BYTES, OFF_HEAP_BYTES -> () -> vector.putBytes(rowId, count, value);
          case ON_HEAP_SHORTS, OFF_HEAP_SHORTS -> () -> vector.putShorts(rowId, count, value);
          case OFF_HEAP_INTS -> () -> vector.putInts(rowId, count, value);
          case OFF_HEAP_FLOATS -> () -> vector.putFloats(rowId, count, value);
          case ON_HEAP_LONGS -> () -> vector.putLongs(rowId, count, value);
        };
  }

  @TearDown
  public void free() {
    vector.close();
    Platform.freeMemory(plainMemory);
  }

  @Benchmark
  @Fork(1)
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public void stock() {
    call.run();
  }

  /** The agent's start-up line, in JMH's output, says that the patch is on. */
  @Benchmark
  @Fork(value = 1, jvmArgsAppend = AGENT)
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public void withAgent() {
    call.run();
  }

  /** As many bytes as the fill has elements. At an odd size, HotSpot calls {@code memset}. */
  @Benchmark
  @Fork(1)
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public void memset() {
    Platform.setMemory(plainMemory, value, count | 1);
  }

  private DataType type() {
    return switch (fill) {
      case ON_HEAP_BOOLEANS, OFF_HEAP_BOOLEANS -> DataTypes.BooleanType;
      case ON_HEAP_BYTES, OFF_HEAP_BYTES, OFF_HEAP_NULLS, OFF_HEAP_NOT_NULLS -> DataTypes.ByteType;
      case ON_HEAP_SHORTS, OFF_HEAP_SHORTS -> DataTypes.ShortType;
      case OFF_HEAP_INTS -> DataTypes.IntegerType;
      case OFF_HEAP_FLOATS -> DataTypes.FloatType;
      case ON_HEAP_LONGS -> DataTypes.LongType;
    };
  }
}
