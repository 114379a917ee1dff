package io.rowview.engine.format.orc;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.orc.fill.BatchFiller;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import java.io.IOException;
import java.util.BitSet;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one ORC file from columns, in place of ORC's record writer. */
public final class OrcEncoder implements FileEncoder {
  private final Writer file;

  private final Budget budget;
  private final BatchFiller filler;

  /**
   * The encoder closes its budget with the file.
   *
   * @param unscaledDecimals the ids of the decimal columns whose writers take unscaled longs
   */
  public OrcEncoder(
      Writer file,
      Shape row,
      BitSet unscaledDecimals,
      int batchRows,
      int batchElements,
      Budget budget) {
    this.file = file;

    this.budget = budget;

    this.filler =
        new BatchFiller(row, file.getSchema(), unscaledDecimals, batchRows, batchElements, budget);
  }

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
