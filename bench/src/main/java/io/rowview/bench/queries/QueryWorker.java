package io.rowview.bench.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.bench.writes.Json;
import io.rowview.bench.writes.TaskClock;
import io.trino.tpch.TpchTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The JVM of one side, which answers the number of a query with a line of {@link QueryRun}. */
public final class QueryWorker extends SparkListener {
  private final SparkSession spark;
  private final TaskClock clock;
  private final AtomicLong shuffledRows = new AtomicLong();
  private final AtomicLong shuffledBytes = new AtomicLong();

  private QueryWorker(SparkSession spark) {
    this.spark = spark;
    this.clock = TaskClock.startedIn(spark.sparkContext());
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    // The other side may be writing the tables until this one is first asked.
    String line = requests.readLine();
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      String scale = Objects.requireNonNull(System.getProperty("bench.scale"));
      TpchTables.open(spark, Double.parseDouble(scale), "../tables-" + scale);
      QueryWorker worker = new QueryWorker(spark);
      spark.sparkContext().addSparkListener(worker);
      for (; line != null; line = requests.readLine()) {
        System.out.println(Json.MAPPER.writeValueAsString(worker.run(Integer.parseInt(line))));
      }
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.taskMetrics() != null) {
      shuffledRows.addAndGet(end.taskMetrics().shuffleWriteMetrics().recordsWritten());
      shuffledBytes.addAndGet(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
    }
  }

  private QueryRun run(int number) throws IOException {
    long before = clock.nanos();
    shuffledRows.set(0);
    shuffledBytes.set(0);
    List<Row> rows = List.of();
    for (String statement : textOf(number).strip().split(";", 0)) {
      rows = spark.sql(statement).collectAsList();
    }
    return new QueryRun(
        clock.nanos() - before,
        rows.toString().hashCode(),
        shuffledRows.get(),
        shuffledBytes.get());
  }

  /**
   * The generator's jar has the queries, in Trino's dialect and behind a comment with semicolons.
   */
  private static String textOf(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8)
          .replaceAll("--.*", "")
          .replaceAll("decimal '([\\d.]+)'", "$1")
          .replace("REPLACE VIEW", "REPLACE TEMPORARY VIEW");
    }
  }
}
