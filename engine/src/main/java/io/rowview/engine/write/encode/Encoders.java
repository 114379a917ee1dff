package io.rowview.engine.write.encode;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.Twin;
import io.rowview.engine.verify.Twins;
import io.rowview.engine.verify.VerifiedFile;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Decides, for each file that Spark opens in a format with an encoder, whether that writes it. */
public final class Encoders {
  private Encoders() {}

  /** The writer has just been constructed, with these arguments. */
  public static void offer(
      WriteTask task, EncodedFormat format, OutputWriter writer, Object[] arguments) {
    if (!task.allows(format.patch()) || Twins.isOpening()) {
      return;
    }
    StockFile file = format.fileOf(writer, arguments);
    Optional<Refusal> refusal = file.refusal(task);
    if (refusal.isPresent()) {
      task.declined(refusal.get(), format.patch());
      return;
    }
    Optional<Twin> twin =
        new Twins(task, format, file.schema(), file.context())
            .of(writer, format.patch(), file::openAgain);
    if (twin.isPresent()) {
      Shape row = Shape.of(file.gatheredSchema()).orElseThrow();
      FileSink sink =
          VerifiedFile.of(
              new EncodedFile(
                  task, writer, writer.path(), row, file.toGathered(), file.openEncoder(task)),
              twin.get());
      file.divertTo(sink);
      task.openFiles().add(writer, writer.path(), sink);
      task.used(format.patch());
    }
  }
}
