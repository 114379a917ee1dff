package io.rowview.bench.writes;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** Decodes every column of a case's input into batches, and builds no row. */
final class SparkScan implements Engine {
  private final Dataset<Row> input;
  private final long rows;
  private long scanned;

  SparkScan(SparkSession spark, Workload workload) {
    input = spark.read().parquet(workload.input());
    rows = input.count();
  }

  @Override
  public void run(Path output) {
    SparkPlan scan = input.select("*").queryExecution().executedPlan().collectLeaves().head();
    scanned = scan.executeColumnar().toJavaRDD().map(b -> (long) b.numRows()).fold(0L, Long::sum);
  }

  @Override
  public boolean check(Path output) {
    if (scanned != rows) {
      throw new IllegalStateException("The scan's batches held " + scanned + " rows of " + rows);
    }
    return false;
  }
}
