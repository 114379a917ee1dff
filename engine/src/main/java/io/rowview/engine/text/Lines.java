package io.rowview.engine.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.RowView;
import java.io.IOException;

/**
 * Turns columns into lines of text. It holds no row between calls, so the files of one thread share
 * it.
 */
final class Lines {
  private static final int CELLS_IN_SLICE = 4096;
  private static final int HANDED_ON_FROM = 32 << 10;

  /**
   * Spark's own writer gets a row that would pass this. It may stream the row, and little is lost.
   */
  private static final int LONGEST = 256 << 10;

  private final Dialect dialect;
  private final ColumnText[] fields;
  private final int sliceRows;
  private final int[] rowEnds;
  private final Text out = new Text(LONGEST);
  private final RowView view = new RowView();
  private int heldRows;

  Lines(Dialect dialect, Shape row, Budget budget) {
    this.dialect = dialect;
    this.sliceRows =
        Math.max(16, Math.min(256, CELLS_IN_SLICE / Math.max(1, row.children().size())));
    this.fields =
        dialect.cellsOf(row, budget).stream()
            .map(cell -> new ColumnText(cell, sliceRows))
            .toArray(ColumnText[]::new);
    this.rowEnds = new int[4 * sliceRows];
  }

  void write(Column[] columns, int from, int to, TextFile file) throws IOException {
    out.size = 0;
    heldRows = 0;
    int next = from;
    while (next < to && file.needsRow()) {
      file.write(view.at(columns, next++));
    }
    for (; next < to; next += sliceRows) {
      writeSlice(columns, next, Math.min(sliceRows, to - next), file);
    }
    handOn(file);
  }

  private void writeSlice(Column[] columns, int from, int rows, TextFile file) throws IOException {
    for (int i = 0; i < fields.length; i++) {
      fields[i].begin(columns[i], from, rows);
    }
    for (int row = 0; row < rows; row++) {
      if (!tryPutRow(columns, from, row)) {
        handOn(file);
        file.write(view.at(columns, from + row));
      } else if (out.size >= HANDED_ON_FROM || heldRows == rowEnds.length) {
        handOn(file);
      }
    }
  }

  private boolean tryPutRow(Column[] columns, int from, int row) {
    int start = out.size;
    try {
      for (int i = 0; i < fields.length; i++) {
        fields[i].put(columns[i], from, row, out);
      }
      dialect.endRow(start, out);
    } catch (Text.TooLong unused) {
      return false;
    }
    rowEnds[heldRows++] = out.size;
    return true;
  }

  private void handOn(TextFile file) throws IOException {
    if (heldRows > 0) {
      file.write(out.bytes, rowEnds, heldRows);
    }
    out.size = 0;
    heldRows = 0;
  }
}
