package io.rowview.task;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open files of a task that may hold rows unencoded. Stock would have written those rows
 * already, so if one of them cannot be written, that error comes before whatever has failed since.
 */
public final class HeldRows {
  /** A file, and how to encode the rows that it holds. */
  public record Holder(String path, Runnable flush) {}

  /** A held row that could not be written. */
  public record Failure(String path, Throwable cause) {}

  private final Set<Holder> open = new LinkedHashSet<>();
  private boolean settled;
  private @Nullable Failure earlier;

  public synchronized void add(Holder file) {
    open.add(file);
  }

  public synchronized void remove(Holder file) {
    open.remove(file);
  }

  /** An encoder has failed by itself, so the task's error is a row's already. */
  public synchronized void noteFailure() {
    settled = true;
  }

  /** Called on the task's thread once it has failed. Only the first call encodes. */
  public synchronized Optional<Failure> earlierFailure() {
    for (Holder file : settled ? List.<Holder>of() : List.copyOf(open)) {
      try {
        file.flush().run();
      } catch (Throwable failure) {
        earlier = new Failure(file.path(), failure);
        break;
      }
    }
    settled = true;
    return Optional.ofNullable(earlier);
  }

  synchronized void clear() {
    open.clear();
    earlier = null;
  }
}
