package io.rowview.route;

import io.rowview.column.Kind;
import io.rowview.column.Shape;
import io.rowview.host.WriteJob;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;

/** Whether all that will see a write's rows is known to keep none, and to take any kind of row. */
final class Consumers {
  private static final Set<String> WRITERS =
      Set.of(
          "org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter",
          "org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter",
          "org.apache.spark.sql.execution.datasources.json.JsonOutputWriter",
          "org.apache.spark.sql.execution.datasources.csv.CsvOutputWriter",
          "org.apache.spark.sql.execution.datasources.xml.XmlOutputWriter",
          "org.apache.spark.sql.execution.datasources.text.TextOutputWriter");

  private Consumers() {}

  static Optional<Refusal> refusal(WriteTask task, WriteJob job) {
    Optional<String> tracker = job.unknownTracker();
    if (tracker.isPresent()) {
      return Refusal.of(Reason.UNKNOWN_TRACKER, tracker.get());
    }
    if (!job.hasSparksOwnFormat()) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, job.formatName());
    }
    String support = job.hadoopConf().get(ParquetOutputFormat.WRITE_SUPPORT_CLASS, "");
    if (job.isParquet() && !support.equals(ParquetWriteSupport.class.getName())) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, support);
    }
    Optional<String> type = Shape.obstacle(job.schema());
    if (type.isPresent()) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, type.get());
    }
    return task.verifying() && mayPrintAddresses(job)
        ? Refusal.of(Reason.UNVERIFIABLE, "Spark may print a binary or a map as its address")
        : Optional.empty();
  }

  /**
   * Map keys and XML's attributes are printed as Java objects, and these two differ in each run.
   */
  private static boolean mayPrintAddresses(WriteJob job) {
    Predicate<Shape> byAddress =
        node -> node.kind() == Kind.MAP || (node.kind() == Kind.BYTES && !node.isString());
    Predicate<Shape> asKey = node -> node.kind() == Kind.MAP && byAddress.test(node.child(0));
    return (job.isXml() || job.isJson())
        && Shape.of(job.dataSchema()).orElseThrow().has(job.isXml() ? byAddress : asKey);
  }

  /** Spark's Parquet format has a second writer, which keeps rows to infer a shredding schema. */
  static boolean takesViews(OutputWriter writer) {
    return WRITERS.contains(writer.getClass().getName());
  }
}
