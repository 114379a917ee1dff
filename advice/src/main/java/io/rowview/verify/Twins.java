package io.rowview.verify;

import io.rowview.host.FileStream;
import io.rowview.host.FormatPool;
import io.rowview.host.Private;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.WriteTask;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.types.StructType;

/** Opens twins. Where a verified task can have none, the encoder must leave the file to Spark. */
public final class Twins {
  private static final ThreadLocal<Boolean> OPENING = ThreadLocal.withInitial(() -> false);

  /** With these, stock's bytes differ from themselves or depend on the real stream. */
  private static final List<String> INCOMPARABLE =
      List.of("parquet.crypto.factory.class", "orc.encrypt", "orc.write.variable.length.blocks");

  private Twins() {}

  /** Whether the writer that is being built on this thread is a twin. */
  public static boolean isOpening() {
    return OPENING.get();
  }

  public static Optional<Twin> ofParquet(WriteTask task, ParquetOutputWriter real) {
    return !task.verifying()
        ? Optional.of(Twin.NONE)
        : open(
            task,
            Patch.PARQUET,
            real,
            FormatPool::ofParquet,
            context -> new ParquetOutputWriter(real.path(), context));
  }

  public static Optional<Twin> ofOrc(WriteTask task, OrcOutputWriter real, StructType schema) {
    return !task.verifying()
        ? Optional.of(Twin.NONE)
        : open(
            task,
            Patch.ORC,
            real,
            FormatPool::ofOrc,
            context -> FileStream.orcWriterLike(real, schema, context));
  }

  private static Optional<Twin> open(
      WriteTask task,
      Patch patch,
      OutputWriter real,
      Function<Configuration, FormatPool> pool,
      Function<TaskAttemptContext, OutputWriter> opener) {
    TaskAttemptContext context = FileStream.contextOf(real);
    Configuration conf = context.getConfiguration();
    FileStream stream = FileStream.of(real);
    Optional<String> obstacle =
        INCOMPARABLE.stream()
            .filter(key -> !Set.of("", "false").contains(conf.getTrimmed(key, "")))
            .findFirst()
            .or(
                () ->
                    Optional.of("the heap has no room for a second writer")
                        .filter(unused -> !pool.apply(conf).hasRoom(0)))
            .or(
                () ->
                    Optional.of("the file's stream cannot be tapped")
                        .filter(unused -> !stream.canTap()));
    if (obstacle.isPresent()) {
      task.declined(patch, Reason.UNVERIFIABLE, obstacle.get());
      return Optional.empty();
    }
    OPENING.set(true);
    try {
      Configuration nowhere = NullFileSystem.standingInFor(new Path(real.path()), conf);
      return Optional.of(
          new StockTwin(
              stream,
              opener.apply(new TaskAttemptContextImpl(nowhere, context.getTaskAttemptID()))));
    } catch (IOException failure) {
      throw Private.rethrow(failure);
    } finally {
      OPENING.remove();
    }
  }
}
