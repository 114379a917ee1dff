package io.rowview.engine.format;

import io.rowview.engine.column.Shape;
import io.rowview.engine.task.Task;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;

/** One of Spark's own file formats, whose writers keep no row and so can be given views. */
public interface Format {
  /** Whether this is Spark's own factory for the format, and not one that may wrap its writers. */
  boolean isMadeBy(OutputWriterFactory factory);

  /** Whether this is, by its exact class, the writer that is known to keep no row. */
  boolean isWrittenBy(OutputWriter writer);

  /**
   * For a writer that copies the first rows of a file, and only then opens one that writes them
   * all: that one, once it is open.
   */
  default Optional<Supplier<Optional<OutputWriter>>> successorOf(OutputWriter writer) {
    return Optional.empty();
  }

  /** The stream beneath a writer that has had no row yet, if {@code verify} can watch it. */
  Optional<FileStream> streamOf(Task task, OutputWriter writer);

  /** A setting may put code behind the writer that is not known to keep no row. */
  default Optional<Refusal> refusalOfViews(Task task, Configuration conf) {
    return Optional.empty();
  }

  /** Why files of these rows cannot be written on several threads at once. */
  default Optional<Refusal> refusalOfThreads(Shape row) {
    return Optional.empty();
  }

  /** Why stock's own text for such rows differs from one run to the next. */
  default Optional<String> unstableValues(Shape data) {
    return Optional.empty();
  }

  /** The settings with which stock's bytes differ from themselves, or depend on the real stream. */
  default List<String> unstableSettings() {
    return List.of();
  }

  default FormatPool pool(Configuration conf) {
    return FormatPool.NONE;
  }
}
