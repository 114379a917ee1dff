package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.EventLoggingListener;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** Spark's own event log, of one run alone. */
record RunLog(SparkContext spark, EventLoggingListener listener, Path folder) {
  static RunLog start(Assignment assignment, Path output) throws IOException {
    SparkContext spark = SparkSession.active().sparkContext();
    String run = String.valueOf(output.getFileName());
    Path folder = Files.createDirectories(Path.of(assignment.work(), "events", run));
    EventLoggingListener listener =
        new EventLoggingListener(
            run, Option.empty(), folder.toUri(), spark.conf(), spark.hadoopConfiguration());
    listener.start();
    spark.addSparkListener(listener);
    return new RunLog(spark, listener, folder);
  }

  /** Returns the log's folder. Spark's listeners must have caught up. */
  String finish() {
    spark.removeSparkListener(listener);
    listener.stop();
    return folder.toString();
  }
}
