package io.rowview.engine.write;

import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskOutput;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The write of one task: where it goes, the files that encoders have open, and what they wrote. */
public final class Write implements TaskOutput {
  private final Task task;
  private final WriteDecorators decorators;
  private final OpenFiles openFiles;
  private final AtomicLong encodedRows = new AtomicLong();
  private final AtomicLong encodedFiles = new AtomicLong();
  private volatile @Nullable Destination destination;

  Write(Task task, OpenFiles openFiles, WriteDecorators decorators) {
    this.task = task;
    this.openFiles = openFiles;
    this.decorators = decorators;
  }

  public Task task() {
    return task;
  }

  public WriteDecorators decorators() {
    return decorators;
  }

  public OpenFiles openFiles() {
    return openFiles;
  }

  /** The first destination that is offered stays the write's. */
  public synchronized Destination destination(Supplier<Destination> initial) {
    Destination known = destination;
    if (known == null) {
      known = initial.get();
      destination = known;
    }
    return known;
  }

  public Optional<Destination> knownDestination() {
    return Optional.ofNullable(destination);
  }

  /** Declines all that needs the rows to go past Spark's own loop. */
  public void declinedRouting(Refusal refusal) {
    task.declined(refusal, Patch.VIEWS, Patch.WRITERS);
    task.policy().table().ifPresent(table -> task.declined(refusal, table.patch()));
  }

  /** An encoder calls this as it closes a file. */
  public void encoded(long rows) {
    encodedRows.addAndGet(rows);
    encodedFiles.incrementAndGet();
  }

  @Override
  public TaskReport.Output counts() {
    Destination known = destination;
    return known == null
        ? new TaskReport.Output("", "", "", encodedRows.get(), encodedFiles.get(), 0)
        : known.output(encodedRows.get(), encodedFiles.get());
  }

  @Override
  public long encodedRows() {
    return encodedRows.get();
  }

  @Override
  public OptionalDouble valuesPerRow() {
    Destination known = destination;
    return known == null ? OptionalDouble.empty() : OptionalDouble.of(known.valuesPerRow());
  }

  @Override
  public boolean couldBeServedBy(Patch patch) {
    Destination known = destination;
    return switch (patch.kind()) {
      case TABLE -> task.policy().runner().filter(table -> table.patch() == patch).isPresent();
      case ENCODER -> known == null || known.fileFormat().equals(patch.id());
      case SOURCE, STANDALONE -> known == null;
      case WRITE_PATH ->
          known == null
              || ((patch != Patch.GROUP || known.isPartitioned())
                  && (patch != Patch.WRITERS || task.policy().wantedWriters() > 1));
    };
  }

  @Override
  public Throwable firstError(Throwable thrown) {
    return openFiles.earlierFailure().map(OpenFiles.Failure::cause).orElse(thrown);
  }
}
