package io.rowview.bench.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.ReportLine;
import io.rowview.bench.writes.Json;
import io.rowview.bench.writes.TaskClock;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The JVM of one side, which answers each line of {@link Request} with a line of {@link Cost}. */
public final class Worker {
  static final String REPORT = "report.jsonl";
  static final String LOCAL_DIRECTORY = "local";

  private final SparkSession spark;
  private final TaskClock clock;

  private Worker(SparkSession spark) {
    this.spark = spark;
    this.clock = TaskClock.startedIn(spark.sparkContext());
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      Worker worker = new Worker(spark);
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        Cost cost = worker.answer(Json.MAPPER.readValue(line, Request.class));
        System.out.println(Json.MAPPER.writeValueAsString(cost));
      }
    }
  }

  private Cost answer(Request request) throws IOException, InterruptedException {
    SweepCase write = request.write();
    String query = write.dimension().query(request.times());
    String copy = "../inputs/" + write.dimension() + "-" + request.times();
    if (request.step() == Request.Step.PREPARE) {
      spark.sql(query).write().mode("ignore").parquet(copy);
      return new Cost(0, 0, 0, Set.of());
    }
    Dataset<Row> rows = write.scan() ? spark.read().parquet(copy) : spark.sql(query);
    Runnable run = () -> writeAll(rows, write, request.times());
    if (request.step() == Request.Step.SPACE) {
      Peaks peaks = Peaks.during(run, new File(LOCAL_DIRECTORY));
      return new Cost(0, peaks.heapBytes(), peaks.diskBytes(), takeReportedPatches());
    }
    long before = clock.nanos();
    run.run();
    return new Cost(clock.nanos() - before, 0, 0, takeReportedPatches());
  }

  private static void writeAll(Dataset<Row> rows, SweepCase write, int times) {
    if (write.dimension() != Dimension.QUERIES) {
      writeOne(rows, write, times);
      return;
    }
    for (int query = 0; query < 2 * times; query++) {
      writeOne(rows.selectExpr("*", "id + " + query + " q"), write, times);
    }
  }

  private static void writeOne(Dataset<Row> rows, SweepCase write, int times) {
    boolean partitioned = write.dimension() == Dimension.KEYS;
    Dataset<Row> ordered =
        !write.sorted()
            ? rows
            : partitioned ? rows.sortWithinPartitions("p", "k") : rows.sortWithinPartitions("k");
    DataFrameWriter<Row> writer = ordered.write().mode("overwrite").format(write.format());
    if (partitioned) {
      writer.partitionBy("p");
    } else if (write.dimension() == Dimension.FILES) {
      writer.option("maxRecordsPerFile", (long) Dimension.ROWS_IN_FILES / (10L * times));
    }
    writer.save("output");
  }

  private static Set<String> takeReportedPatches() throws IOException {
    Set<String> patches = new HashSet<>();
    ReportLine.readAll(Path.of(REPORT)).forEach(task -> patches.addAll(task.patches()));
    Files.deleteIfExists(Path.of(REPORT));
    return patches;
  }
}
