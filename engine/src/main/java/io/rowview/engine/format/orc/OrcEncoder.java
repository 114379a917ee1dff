package io.rowview.engine.format.orc;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.orc.fill.BatchFiller;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import java.io.IOException;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Writes one ORC file from columns, in place of ORC's record writer.
 *
 * @param budget is closed with the file
 */
public record OrcEncoder(Writer file, BatchFiller filler, Budget budget) implements FileEncoder {
  @Override
  public void write(InternalRow large) {
    makeRoom();
    filler.fill(large);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int next = from; next < to; next = filler.fill(columns, next, to)) {
      makeRoom();
    }
  }

  /** Like stock, it holds a full batch until another row comes. */
  private void makeRoom() {
    try {
      if (filler.isFull()) {
        filler.drainTo(file);
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      filler.drainTo(file);
    } finally {
      budget.close();
    }
  }

  @Override
  public void abandon() throws IOException {
    try {
      file.close();
    } finally {
      budget.close();
    }
  }
}
