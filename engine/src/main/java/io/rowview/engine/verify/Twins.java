package io.rowview.engine.verify;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.Format;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** Opens twins. Where a verified task can have none, the patch must leave the file to Spark. */
public final class Twins {
  private static final ThreadLocal<Boolean> OPENING = ThreadLocal.withInitial(() -> false);

  private final WriteTask task;
  private final Format format;
  private final StructType schema;
  private final TaskAttemptContext context;

  public Twins(WriteTask task, Format format, StructType schema, TaskAttemptContext context) {
    this.task = task;
    this.format = format;
    this.schema = schema;
    this.context = context;
  }

  /** Whether the writer that is being built on this thread is a twin. */
  public static boolean isOpening() {
    return OPENING.get();
  }

  /**
   * The twin of a writer that has had no row yet. If there can be none, the patch is declined.
   *
   * @param opener makes a writer like the real one, on the file system of the given context
   */
  public Optional<Twin> of(
      OutputWriter real, Patch patch, Function<TaskAttemptContext, OutputWriter> opener) {
    if (!task.verifying()) {
      return Optional.of(Twin.NONE);
    }
    Configuration conf = context.getConfiguration();
    Optional<FileStream> stream = format.streamOf(task, real);
    Optional<String> unstable =
        format.unstableSettings().stream()
            .filter(key -> !Set.of("", "false").contains(conf.getTrimmed(key, "")))
            .findFirst();
    if (unstable.isPresent() || stream.isEmpty()) {
      return decline(patch, unstable.orElse("the file's stream cannot be tapped"));
    }
    FormatPool pool = format.pool(conf);
    if (!pool.tryReserve(task.verifiedAtOnce())) {
      return decline(patch, "the heap has no room for a second writer");
    }
    OPENING.set(true);
    try {
      Configuration nowhere = NullFileSystem.standingInFor(new Path(real.path()), conf);
      OutputWriter stock =
          opener.apply(new TaskAttemptContextImpl(nowhere, context.getTaskAttemptID()));
      return Optional.of(
          new StockTwin(
              stream.get(),
              stock,
              format.streamOf(task, stock).orElseThrow(),
              schema,
              pool::release));
    } catch (Throwable failure) {
      pool.release();
      throw Unchecked.rethrow(failure);
    } finally {
      OPENING.remove();
    }
  }

  private Optional<Twin> decline(Patch patch, String why) {
    task.declined(new Refusal(Reason.UNVERIFIABLE, why), patch);
    return Optional.empty();
  }
}
