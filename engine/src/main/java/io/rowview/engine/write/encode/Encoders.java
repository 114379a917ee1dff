package io.rowview.engine.write.encode;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.OpenedFile;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteDecorators;
import io.rowview.runtime.Refusal;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Decides, for each file that Spark opens in a format with an encoder, whether that writes it. */
public final class Encoders {
  private Encoders() {}

  /** The writer has just been constructed, with these arguments. */
  public static void offer(
      Write write, EncodedFormat format, OutputWriter writer, Object[] arguments) {
    Task task = write.task();
    WriteDecorators decorators = write.decorators();
    if (!task.allows(format.patch())
        || Arrays.stream(arguments)
            .anyMatch(
                each -> each instanceof TaskAttemptContext context && decorators.owns(context))) {
      return;
    }
    StockFile file = format.fileOf(task, writer, arguments);
    Optional<Refusal> refusal = file.refusal(task);
    if (refusal.isPresent()) {
      task.declined(refusal.get(), format.patch());
      return;
    }
    Optional<UnaryOperator<FileSink>> decorator =
        decorators.file(
            format.patch(),
            format,
            new OpenedFile(writer, file.schema(), file.context(), file::openAgain));
    if (decorator.isPresent()) {
      Shape row = Shape.of(file.gatheredSchema()).orElseThrow();
      FileSink sink =
          decorator
              .get()
              .apply(
                  new EncodedFile(
                      write,
                      writer,
                      writer.path(),
                      row,
                      file.toGathered(),
                      file.openEncoder(task)));
      file.divertTo(sink);
      write.openFiles().add(writer, writer.path(), sink);
      task.used(format.patch());
    }
  }
}
