package io.rowview.apps.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A local Spark that answers each line of standard input, a request and a path, with a line. */
public final class SparkWorker {
  static final String GENERATE = "generate";
  static final String READ = "read";
  static final String WRITE = "write";
  static final String DONE = "done ";
  static final String FAILED = "failed ";

  private static final String INPUT_VIEW = "input";

  private SparkWorker() {}

  public static void main(String[] args) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (SparkSession spark = SparkSession.builder().master("local[1]").getOrCreate()) {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        String[] request = line.split(" ", 2);
        String path = Path.of(URI.create(request[1])).toString();
        try {
          System.out.println(DONE + answer(spark, request[0], path));
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
          String cause = ExceptionUtils.getRootCauseMessage(e).replace('\n', ' ');
          System.out.printf(
              "%sSpark can't %s %s as Parquet: %s%n", FAILED, request[0], path, cause);
        }
      }
    }
  }

  private static String answer(SparkSession spark, String request, String path) {
    return switch (request) {
      case GENERATE -> generate(spark, path);
      case READ -> read(spark, path);
      case WRITE -> secondsToWrite(spark, path);
      default -> throw new IllegalArgumentException("unknown request " + request);
    };
  }

  private static String generate(SparkSession spark, String path) {
    Lineitem.generate(spark).write().parquet(path);
    return path;
  }

  private static String read(SparkSession spark, String path) {
    // The shell has expanded any pattern already: what is left of one is part of a name.
    Dataset<Row> table = spark.read().parquet(path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"));
    table.createOrReplaceTempView(INPUT_VIEW);
    return "%,d rows of %d columns, on Spark %s"
        .formatted(table.count(), table.columns().length, spark.version());
  }

  private static String secondsToWrite(SparkSession spark, String path) {
    long start = System.nanoTime();
    spark.table(INPUT_VIEW).write().parquet(path);
    return Double.toString((System.nanoTime() - start) / 1e9);
  }
}
