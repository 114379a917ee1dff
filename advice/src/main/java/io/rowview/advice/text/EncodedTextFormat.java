package io.rowview.advice.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.text.TextEncoders;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.matrix.Patch;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** A text format that has an encoder. */
final class EncodedTextFormat extends TextFormat implements EncodedFormat {
  private final Patch patch;
  private final BiFunction<SparkTextFile.Opened, Object[], StockFile> files;
  private final TaskLocal<TextEncoders> encoders;

  EncodedTextFormat(
      String factoryOwner,
      String writer,
      Predicate<Shape> printedAsAddress,
      Patch patch,
      BiFunction<SparkTextFile.Opened, Object[], StockFile> files) {
    super(factoryOwner, writer, printedAsAddress);
    this.patch = patch;
    this.files = files;
    this.encoders = new TaskLocal<>(task -> new TextEncoders(task, patch));
  }

  @Override
  public Patch patch() {
    return patch;
  }

  @Override
  public StockFile fileOf(Task task, OutputWriter writer, Object[] arguments) {
    return files.apply(
        new SparkTextFile.Opened(writer, TextStreams.beneath(task, writer), encoders.of(task)),
        arguments);
  }
}
