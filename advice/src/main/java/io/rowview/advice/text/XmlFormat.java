package io.rowview.advice.text;

import io.rowview.engine.task.Task;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Spark's XML format. Its writer may be of an unknown build while the other formats' are known. */
final class XmlFormat extends TextFormat {
  private final Optional<Refusal> unknownWriter;

  /** XML prints a map's keys and a row's attributes with {@code toString}. */
  XmlFormat(Optional<Refusal> unknownWriter) {
    super("xml.XmlFileFormat", "xml.XmlOutputWriter", TextFormat::hasNoText);
    this.unknownWriter = unknownWriter;
  }

  @Override
  public boolean isWrittenBy(OutputWriter candidate) {
    return unknownWriter.isEmpty() && super.isWrittenBy(candidate);
  }

  @Override
  public Optional<Refusal> refusalOfViews(Task task, Configuration conf) {
    return unknownWriter;
  }
}
