package io.rowview.verify;

import io.rowview.host.FileStream;
import io.rowview.host.FormatPool;
import io.rowview.host.Private;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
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

  public static Optional<Twin> ofParquet(
      WriteTask task, Patch patch, ParquetOutputWriter real, StructType schema) {
    return open(
        task,
        patch,
        new Original(real, schema, () -> FileStream.contextOf(real), FormatPool::ofParquet),
        writer -> Optional.of(FileStream.of(writer)),
        context -> new ParquetOutputWriter(real.path(), context));
  }

  public static Optional<Twin> ofOrc(
      WriteTask task, Patch patch, OrcOutputWriter real, StructType schema) {
    return open(
        task,
        patch,
        new Original(real, schema, () -> FileStream.contextOf(real), FormatPool::ofOrc),
        writer -> Optional.of(FileStream.of(writer)),
        context -> FileStream.orcWriterLike(real, schema, context));
  }

  /** For a writer of Spark's own that is to be given views. */
  public static Optional<Twin> ofViews(
      WriteTask task,
      OutputWriter real,
      StructType schema,
      OutputWriterFactory format,
      TaskAttemptContext context) {
    if (real instanceof ParquetOutputWriter parquet) {
      return ofParquet(task, Patch.VIEWS, parquet, schema);
    }
    if (real instanceof OrcOutputWriter orc) {
      return ofOrc(task, Patch.VIEWS, orc, schema);
    }
    return open(
        task,
        Patch.VIEWS,
        new Original(real, schema, () -> context, conf -> FormatPool.NONE),
        writer -> TextStreams.claim(task, writer),
        nowhere -> format.newInstance(real.path(), schema, nowhere));
  }

  private record Original(
      OutputWriter writer,
      StructType schema,
      Supplier<TaskAttemptContext> context,
      Function<Configuration, FormatPool> pool) {}

  private static Optional<Twin> open(
      WriteTask task,
      Patch patch,
      Original real,
      Function<OutputWriter, Optional<FileStream>> streamOf,
      Function<TaskAttemptContext, OutputWriter> opener) {
    if (!task.verifying()) {
      return Optional.of(Twin.NONE);
    }
    TaskAttemptContext context = real.context().get();
    Configuration conf = context.getConfiguration();
    Optional<FileStream> stream = streamOf.apply(real.writer()).filter(FileStream::canTap);
    FormatPool pool = real.pool().apply(conf);
    Optional<String> obstacle =
        INCOMPARABLE.stream()
            .filter(key -> !Set.of("", "false").contains(conf.getTrimmed(key, "")))
            .findFirst()
            .or(
                () ->
                    Optional.of("the file's stream cannot be tapped")
                        .filter(unused -> stream.isEmpty()))
            .or(
                () ->
                    Optional.of("the heap has no room for a second writer")
                        .filter(unused -> !pool.tryReserve(task.verifiedAtOnce())));
    if (obstacle.isPresent()) {
      task.declined(new Refusal(Reason.UNVERIFIABLE, obstacle.get()), patch);
      return Optional.empty();
    }
    OPENING.set(true);
    try {
      Configuration nowhere = NullFileSystem.standingInFor(new Path(real.writer().path()), conf);
      OutputWriter stock =
          opener.apply(new TaskAttemptContextImpl(nowhere, context.getTaskAttemptID()));
      return Optional.of(
          new StockTwin(
              stream.orElseThrow(),
              stock,
              streamOf.apply(stock).orElseThrow(),
              real.schema(),
              pool::release));
    } catch (Throwable failure) {
      pool.release();
      throw Private.rethrow(failure);
    } finally {
      OPENING.remove();
    }
  }
}
