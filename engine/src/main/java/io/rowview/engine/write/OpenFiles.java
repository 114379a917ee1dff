package io.rowview.engine.write;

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

  private record Open(String path, FileSink sink) {}

  private final Map<Object, Open> open = new LinkedHashMap<>();
  private boolean settled;
  private @Nullable Failure earlier;

  /** The writer is the stock one whose file the encoder has taken. */
  public synchronized void add(Object writer, String path, FileSink encoded) {
    open.put(writer, new Open(path, encoded));
  }

  public synchronized void remove(Object writer) {
    open.remove(writer);
  }

  /** The file behind one of Spark's writers, if an encoder has it. It also takes columns. */
  public synchronized Optional<FileSink> of(OutputWriter writer) {
    return Optional.ofNullable(open.get(writer)).map(Open::sink);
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
      for (Open file : open.values()) {
        try {
          file.sink.flush();
        } catch (Throwable failure) {
          earlier = new Failure(file.path, failure);
          break;
        }
      }
    }
    return Optional.ofNullable(earlier);
  }
}
