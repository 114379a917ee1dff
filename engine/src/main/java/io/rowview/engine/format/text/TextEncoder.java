package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes one CSV or JSON file from columns. */
public final class TextEncoder implements FileEncoder {
  /** The lines of a task whose files are all written on one thread, and what they were made for. */
  private static final class Shared {
    List<Object> madeFor = List.of();
    @Nullable Lines lines;
  }

  private final Lines lines;
  private final TextFile file;
  private final Runnable release;

  private TextEncoder(Lines lines, TextFile file, Runnable release) {
    this.lines = lines;
    this.file = file;
    this.release = release;
  }

  /** Files of one schema and equal options have the same dialect. */
  public static FileEncoder open(
      WriteTask task,
      Patch patch,
      StructType schema,
      Object options,
      Supplier<Dialect> dialect,
      TextFile file) {
    Shared shared = task.writers() == 1 ? task.state(Shared.class, Shared::new) : null;
    if (shared != null && shared.lines != null && shared.madeFor.equals(List.of(options, schema))) {
      return new TextEncoder(shared.lines, file, () -> {});
    }
    Budget budget = task.budget().half();
    Lines lines =
        new Lines(
            dialect.get(),
            Shape.of(schema).orElseThrow(),
            budget,
            task.fallbacksOf(patch),
            task.valueFallbacksOf(patch));
    if (shared == null || shared.lines != null) {
      return new TextEncoder(lines, file, budget::close);
    }
    shared.lines = lines;
    shared.madeFor = List.of(options, schema);
    return new TextEncoder(lines, file, () -> {});
  }

  @Override
  public void write(InternalRow large) {
    try {
      lines.leaveToSpark(large, file);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    try {
      lines.write(columns, from, to, file);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void close() throws IOException {
    release.run();
    file.close();
  }

  @Override
  public void abandon() throws IOException {
    close();
  }
}
