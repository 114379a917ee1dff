package io.rowview.engine.format.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskCounters;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Opens the encoders of one task's files in one format. Files on one thread share their buffers.
 */
public final class TextEncoders {
  private final Task task;
  private final Patch patch;
  private List<Object> sharedBy = List.of();
  private @Nullable Lines shared;

  public TextEncoders(Task task, Patch patch) {
    this.task = task;
    this.patch = patch;
  }

  /** Files of one schema and equal options have the same dialect. */
  public FileEncoder open(
      StructType schema, Object options, Supplier<Dialect> dialect, TextFile file) {
    if (shared != null && sharedBy.equals(List.of(options, schema))) {
      return new TextEncoder(shared, file, () -> {});
    }
    Budget budget = task.budget().half();
    TaskCounters counters = task.counters();
    Lines lines =
        new Lines(
            dialect.get(),
            Shape.of(schema).orElseThrow(),
            budget,
            counters.fallbacksOf(patch),
            counters.valueFallbacksOf(patch));
    if (shared != null || task.policy().writers() > 1) {
      return new TextEncoder(lines, file, budget::close);
    }
    shared = lines;
    sharedBy = List.of(options, schema);
    return new TextEncoder(lines, file, () -> {});
  }
}
