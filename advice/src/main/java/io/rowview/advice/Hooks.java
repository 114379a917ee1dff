package io.rowview.advice;

import static io.rowview.matrix.Patch.FILLS;
import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.PARQUET;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import java.util.ArrayList;
import java.util.List;

/** Every place where rowview changes the host. Advice on one method runs in this order. */
public final class Hooks {
  private static final String DATASOURCES = "org.apache.spark.sql.execution.datasources.";
  private static final String FILE_FORMAT_WRITER = DATASOURCES + "FileFormatWriter$";
  private static final String DATA_WRITER = DATASOURCES + "FileFormatDataWriter";
  private static final String VECTORS = "org.apache.spark.sql.execution.vectorized.";
  private static final String ON_HEAP = VECTORS + "OnHeapColumnVector";
  private static final String OFF_HEAP = VECTORS + "OffHeapColumnVector";

  public static final List<Hook> ALL = all();

  private Hooks() {}

  private static List<Hook> all() {
    List<Hook> hooks = new ArrayList<>();
    hooks.add(new Hook(FILE_FORMAT_WRITER, "executeTask", ObserveTaskAdvice.class));
    hooks.add(new Hook(DATA_WRITER, "<init>", ObserveWriterAdvice.class));
    hooks.add(
        new Hook("org.apache.spark.rdd.MapPartitionsRDD", "compute", ComputeAdvice.class, GROUP));
    hooks.add(
        new Hook(
            FILE_FORMAT_WRITER, "executeTask", ExecuteTaskAdvice.class, VIEWS, GROUP, WRITERS));
    hooks.add(
        new Hook(
            DATA_WRITER,
            "writeWithIterator",
            WriteWithIteratorAdvice.class,
            VIEWS,
            GROUP,
            WRITERS));
    hooks.add(
        new Hook(
            "org.apache.spark.sql.execution.UnsafeExternalRowSorter",
            "insertRow",
            InsertRowAdvice.class,
            GROUP));
    hooks.add(
        new Hook(
            DATASOURCES + "parquet.ParquetOutputWriter",
            "<init>",
            ParquetWriterAdvice.class,
            PARQUET));
    hooks.add(new Hook(DATASOURCES + "orc.OrcOutputWriter", "<init>", OrcWriterAdvice.class, ORC));
    for (String writer :
        List.of(DATA_WRITER, DATASOURCES + "DynamicPartitionDataConcurrentWriter")) {
      hooks.add(new Hook(writer, "writeWithIterator", FirstErrorOfLoopAdvice.class, PARQUET, ORC));
    }
    hooks.add(
        new Hook(
            DATASOURCES + "v2.WritingSparkTask",
            "run",
            FirstErrorOfTaskAdvice.class,
            PARQUET,
            ORC));
    hooks.add(
        new Hook(
            DATASOURCES + "CodecStreams$",
            "createOutputStream",
            TextStreamAdvice.class,
            VIEWS,
            GROUP,
            WRITERS));
    hooks.addAll(fills());
    return List.copyOf(hooks);
  }

  private static List<Hook> fills() {
    return List.of(
        fill(ON_HEAP, "putBooleans(IIZ)V", OnHeapFills.Booleans.class),
        fill(ON_HEAP, "putBytes(IIB)V", OnHeapFills.Bytes.class),
        fill(ON_HEAP, "putShorts(IIS)V", OnHeapFills.Shorts.class),
        fill(ON_HEAP, "putLongs(IIJ)V", OnHeapFills.Longs.class),
        fill(OFF_HEAP, "putNulls(II)V", OffHeapFills.Nulls.class),
        fill(OFF_HEAP, "putNotNulls(II)V", OffHeapFills.NotNulls.class),
        fill(OFF_HEAP, "putBooleans(IIZ)V", OffHeapFills.Booleans.class),
        fill(OFF_HEAP, "putBytes(IIB)V", OffHeapFills.Bytes.class),
        fill(OFF_HEAP, "putShorts(IIS)V", OffHeapFills.Shorts.class),
        fill(OFF_HEAP, "putInts(III)V", OffHeapFills.Ints.class),
        fill(OFF_HEAP, "putFloats(IIF)V", OffHeapFills.Floats.class));
  }

  /** Spark 4.3 has bulk fills of its own for some of these. */
  private static Hook fill(String vector, String method, Class<?> advice) {
    return new Hook(vector, method, advice, FILLS).unlessItCalls("fill", "setMemory");
  }
}
