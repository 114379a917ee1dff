package io.rowview.apps.foreign;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** What a third party's code can rely on in stock: UnsafeRows, in order, on the task's thread. */
final class RowLog {
  private final List<String> lines = new ArrayList<>();
  private final List<InternalRow> kept = new ArrayList<>();

  void add(InternalRow row) {
    boolean onTaskThread = Thread.currentThread().getName().startsWith("Executor task launch");
    lines.add(onTaskThread + " " + (UnsafeRow) row);
    kept.add(row.copy());
  }

  void save(Path file) {
    kept.forEach(row -> lines.add(row.toString()));
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
