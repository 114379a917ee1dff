package io.rowview.advice.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;

/** A text format that has an encoder. */
record EncodedTextFormat(
    TextFormat format, Patch patch, BiFunction<OutputWriter, Object[], StockFile> files)
    implements EncodedFormat {
  @Override
  public boolean isBasedOn(OutputWriter writer) {
    return format.isWrittenBy(writer);
  }

  @Override
  public StockFile fileOf(OutputWriter writer, Object[] arguments) {
    return files.apply(writer, arguments);
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return format.isMadeBy(factory);
  }

  @Override
  public boolean isWrittenBy(OutputWriter writer) {
    return format.isWrittenBy(writer);
  }

  @Override
  public Optional<FileStream> streamOf(WriteTask task, OutputWriter writer) {
    return format.streamOf(task, writer);
  }

  @Override
  public Optional<String> unstableValues(Shape data) {
    return format.unstableValues(data);
  }
}
