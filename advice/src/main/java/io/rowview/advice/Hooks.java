package io.rowview.advice;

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
            WRITERS,
            PARQUET,
            ORC));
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
    return List.copyOf(hooks);
  }
}
