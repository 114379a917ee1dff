package io.rowview.bench.writes;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.python.PythonCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** A case as an ordinary Spark job, whether the JVM has the agent, Comet or neither. */
final class SparkWrite implements Engine {
  static final String CATALOG = "ice";
  private static final int BUCKETS = 16;

  private final SparkSession spark;
  private final Arm arm;
  private final Case write;
  private final String input;
  private final Path report;

  SparkWrite(SparkSession spark, Arm arm, Workload workload, Path report) {
    this.spark = spark;
    this.arm = arm;
    this.write = workload.write();
    this.input = workload.input();
    this.report = report;
    Dataset<Row> rows = write.input().read(spark, input);
    rows.createOrReplaceTempView("input");
    if (write.query().endsWith(Case.MAPPED)) {
      new PythonCode("lambda batches: batches")
          .mapInArrow(rows, rows.schema())
          .createOrReplaceTempView(Case.MAPPED);
    }
  }

  @Override
  public void prepare(Path output) throws IOException {
    write.before().forEach(statement -> spark.sql(statement.replace("TABLE", table(output))));
    Files.write(report, new byte[0]);
  }

  @Override
  public void run(Path output) {
    if (write.changesTable()) {
      spark.sql(write.query().replace("TABLE", table(output)));
      return;
    }
    if (write.isIceberg()) {
      String spec = write.isSpread() ? "partitioned by (part)" : "";
      spark.sql(
          "create table %s using iceberg %s as %s".formatted(table(output), spec, write.query()));
      return;
    }
    if (write.isStream()) {
      stream(output);
      return;
    }
    if (write.infers()) {
      write.input().infer(spark, input).createOrReplaceTempView(Case.INFERRED);
    }
    save(spark.sql(write.query()), output);
  }

  private void stream(Path output) {
    Dataset<Row> rows =
        spark
            .readStream()
            .schema(spark.table("input").schema())
            .option("maxFilesPerTrigger", write.input() == Input.TINY_FILES ? 1 : Integer.MAX_VALUE)
            .parquet(input);
    VoidFunction2<Dataset<Row>, Long> saving = (batch, id) -> save(batch, output);
    DataStreamWriter<Row> writer =
        write.query().endsWith(Case.MICRO_BATCH)
            ? rows.writeStream().foreachBatch(saving)
            : rows.writeStream().partitionBy("part").option("path", "" + output);
    try {
      writer
          .option("checkpointLocation", output + "-checkpoint")
          .trigger(Trigger.AvailableNow())
          .start()
          .awaitTermination();
    } catch (TimeoutException | StreamingQueryException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private void save(Dataset<Row> rows, Path output) {
    DataFrameWriter<Row> writer =
        rows.write().format(write.format()).options(write.options()).option("path", "" + output);
    switch (write.layout()) {
      case PLAIN -> writer.save();
      case PARTITIONED -> writer.partitionBy("part").save();
      case BUCKETED -> writer.bucketBy(BUCKETS, rows.columns()[0]).saveAsTable("bucketed");
    }
  }

  @Override
  public boolean check(Path output) throws IOException {
    spark.sql("drop table if exists bucketed");
    if (arm == Arm.COMET && Footers.anyMentions(output, "parquet-mr")) {
      throw new IllegalStateException("Comet left " + write.name() + " to Spark's own writer");
    }
    if (arm.agentArguments().isEmpty()) {
      return false;
    }
    List<ReportLine> tasks =
        ReportLine.readAll(report).stream().filter(task -> task.number("rows") > 0).toList();
    if (tasks.isEmpty()) {
      throw new IllegalStateException("The agent reported no task for " + write.name());
    }
    if (arm == Arm.VIEWS && tasks.stream().allMatch(SparkWrite::viewWouldBeSlower)) {
      return true;
    }
    Set<String> wanted = arm.patchesFor(write);
    for (ReportLine task : tasks) {
      if (!task.patches().containsAll(wanted)) {
        throw new IllegalStateException(write.name() + " needs " + wanted + ": " + task.json());
      }
    }
    return false;
  }

  /** Iceberg's catalog keeps a table in the folder of its name. */
  private String table(Path output) {
    return write.isIceberg() ? CATALOG + "." + output.getFileName() : "delta.`" + output + "`";
  }

  private static boolean viewWouldBeSlower(ReportLine task) {
    return task.declined().getOrDefault("views", "").startsWith("view-slower");
  }
}
