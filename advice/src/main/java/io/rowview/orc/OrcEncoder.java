package io.rowview.orc;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.column.Shape;
import io.rowview.encode.FileEncoder;
import io.rowview.host.Private;
import io.rowview.orc.fill.BatchFiller;
import io.rowview.orc.tree.TreeTuner;
import io.rowview.source.GetterReader;
import java.io.IOException;
import java.util.BitSet;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one ORC file from columns, in place of ORC's record writer. */
final class OrcEncoder implements FileEncoder {
  private final Writer file;
  private final Shape row;
  private final Budget budget;
  private final BatchFiller filler;

  /** The encoder closes its budget with the file. */
  OrcEncoder(Writer file, Shape row, int batchRows, int batchElements, Budget budget) {
    this.file = file;
    this.row = row;
    this.budget = budget;
    BitSet unscaledDecimals = TreeTuner.tune(file, budget);
    this.filler =
        new BatchFiller(row, file.getSchema(), unscaledDecimals, batchRows, batchElements, budget);
  }

  /** Stock makes an object of each value of such a row, which takes more than its columns do. */
  @Override
  public void write(InternalRow large) {
    Column[] columns = new Column(row).children;
    GetterReader reader = GetterReader.forRows();
    for (int i = 0; i < columns.length; i++) {
      reader.tryAppend(columns[i], large, i, Long.MAX_VALUE);
    }
    write(columns, 0, 1);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    try {
      for (int next = from; next < to; next = filler.fill(columns, next, to)) {
        // Like stock, hold a full batch until another row comes.
        if (filler.isFull()) {
          filler.drainTo(file);
        }
      }
    } catch (IOException failure) {
      throw Private.rethrow(failure);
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
