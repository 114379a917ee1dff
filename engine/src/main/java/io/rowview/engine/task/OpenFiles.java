package io.rowview.engine.task;

import io.rowview.engine.column.FileSink;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.jspecify.annotations.Nullable;

/**
 * The files that encoders have open in a task. They may hold rows unencoded. Stock would have
 * written those already, so if one cannot be written, that error comes before whatever has failed
 * since.
 */
public final class OpenFiles {
  /** A held row that could not be written. */
  public record Failure(String path, Throwable cause) {}

  private final Map<OutputWriter, FileSink> open = new LinkedHashMap<>();
  private boolean settled;
  private @Nullable Failure earlier;

  public synchronized void add(OutputWriter writer, FileSink encoded) {
    open.put(writer, encoded);
  }

  public synchronized void remove(OutputWriter writer) {
    open.remove(writer);
  }

  /** The file behind one of Spark's writers, if an encoder has it. It also takes columns. */
  public synchronized Optional<FileSink> of(OutputWriter writer) {
    return Optional.ofNullable(open.get(writer));
  }

  /** An encoder has failed by itself, so the task's error is a row's already. */
  public synchronized void noteFailure() {
    settled = true;
  }

  /** Whether an encoder or the task has failed, so that a file may lack rows that it was given. */
  public synchronized boolean hasFailed() {
    return settled;
  }

  /** Called on the task's thread once it has failed. Only the first call encodes. */
  public synchronized Optional<Failure> earlierFailure() {
    if (!settled) {
      settled = true;
      for (Map.Entry<OutputWriter, FileSink> file : open.entrySet()) {
        try {
          file.getValue().flush();
        } catch (Throwable failure) {
          earlier = new Failure(file.getKey().path(), failure);
          break;
        }
      }
    }
    return Optional.ofNullable(earlier);
  }

  synchronized void clear() {
    open.clear();
    earlier = null;
  }
}
