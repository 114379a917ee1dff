package io.rowview.advice.spark;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import io.rowview.advice.spark.hook.FileGate;
import io.rowview.advice.spark.hook.FileHooks;
import io.rowview.advice.spark.hook.InputGate;
import io.rowview.advice.spark.hook.InputHooks;
import io.rowview.advice.spark.hook.ReportGate;
import io.rowview.advice.spark.hook.ReportHooks;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/** The hooks on Spark's write task, whatever the format. */
public final class SparkAdvice implements AdvicePackage {
  public static final String DATASOURCES = "org.apache.spark.sql.execution.datasources.";

  private static final String TASK = DATASOURCES + "FileFormatWriter$";
  private static final String V2_TASK = DATASOURCES + "v2.WritingSparkTask";
  private static final String DATA_WRITER = DATASOURCES + "FileFormatDataWriter";
  private static final String PARTITIONING_WRITER = DATASOURCES + "BaseDynamicPartitionDataWriter";

  @Override
  public List<Gate> gates() {
    return List.of(
        Gate.of(ReportGate.class, ReportEntry.class),
        Gate.of(InputGate.class, InputEntry.class),
        Gate.of(FileGate.class, FileEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    Patch[] encoders = Patch.ofKind(Patch.Kind.ENCODER).toArray(new Patch[0]);
    return List.of(
        new Hook(TASK, "executeTask", ReportHooks.ObserveTask.class),
        new Hook(DATA_WRITER, "<init>", ReportHooks.ObserveWriter.class),
        new Hook(
            "org.apache.spark.TaskContext", "runTaskWithListeners", ReportHooks.ObserveStart.class),
        new Hook(
            "org.apache.spark.rdd.MapPartitionsRDD",
            "compute",
            InputHooks.Compute.class,
            VIEWS,
            GROUP),
        new Hook(TASK, "$deserializeLambda$", InputHooks.FunctionRead.class, VIEWS, GROUP),
        new Hook(TASK, "executeTask", InputHooks.ExecuteTask.class, VIEWS, GROUP, WRITERS),
        new Hook(
            DATA_WRITER,
            "writeWithIterator",
            InputHooks.WriteWithIterator.class,
            VIEWS,
            GROUP,
            WRITERS,
            Patch.DELTA),
        new Hook(
            "org.apache.spark.sql.execution.UnsafeExternalRowSorter",
            "insertRow",
            InputHooks.InsertRow.class,
            GROUP),
        new Hook(V2_TASK, "run", InputHooks.V2Task.class, VIEWS),
        new Hook(
            DATASOURCES + "v2.V2TableWriteExec",
            "$deserializeLambda$",
            InputHooks.V2FunctionRead.class,
            VIEWS),
        new Hook(PARTITIONING_WRITER, "renewCurrentWriter", FileHooks.RenewWriter.class, VIEWS),
        new Hook(PARTITIONING_WRITER, "writeRecord", FileHooks.WriteRecord.class, VIEWS),
        // Encoders hold rows back, and an error in one of those comes before any later one.
        new Hook(DATA_WRITER, "writeWithIterator", FileHooks.FirstErrorOfLoop.class, encoders),
        new Hook(
            DATASOURCES + "DynamicPartitionDataConcurrentWriter",
            "writeWithIterator",
            FileHooks.FirstErrorOfLoop.class,
            encoders),
        new Hook(V2_TASK, "run", FileHooks.FirstErrorOfTask.class, encoders));
  }

  /** Offers each file to its format's encoder, once this writer of Spark's has opened it. */
  public static Hook hookOfEncoder(String writerClass, Patch patch) {
    return new Hook(writerClass, "<init>", FileHooks.FileOpened.class, patch);
  }

  @Override
  public Map<String, String> certifyInputs() {
    return CertifyInputs.BY_VIEW;
  }
}
