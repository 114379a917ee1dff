package io.rowview.engine.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.RowView;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * Turns columns into lines of text. It holds no row between calls, so the files of one thread share
 * it.
 */
final class Lines {
  private static final int[] ALL_ROWS = IntStream.range(0, Lanes.MOST).toArray();

  private final Dialect dialect;
  private final Cell[] cells;
  private final Lanes lanes = new Lanes();
  private final int[] positions = new int[Lanes.MOST];
  private final RowView view = new RowView();

  Lines(Dialect dialect, Shape row, Budget budget) {
    this.dialect = dialect;
    this.cells = dialect.cellsOf(row, budget).toArray(Cell[]::new);
  }

  void write(Column[] columns, int from, int to, TextFile file) throws IOException {
    int next = from;
    while (next < to && file.needsRow()) {
      file.write(view.at(columns, next++));
    }
    while (next < to) {
      int rows = lanes.begin(to - next);
      if (tryFill(columns, next, rows)) {
        if (lanes.tryJoin()) {
          file.write(lanes.text.bytes, lanes.ends, rows);
          next += rows;
        }
      } else if (rows == 1) {
        file.write(view.at(columns, next++));
      } else {
        lanes.widenFully();
      }
    }
  }

  /**
   * A row that is too long, or that fails, is found by going on singly. Spark's writer then gets
   * it.
   */
  private boolean tryFill(Column[] columns, int from, int rows) {
    for (int row = 0; row < rows; row++) {
      positions[row] = from + row;
    }
    try {
      for (int i = 0; i < cells.length; i++) {
        cells[i].putAll(columns[i], positions, ALL_ROWS, rows, lanes);
      }
      for (int row = 0; row < rows; row++) {
        lanes.text.size = lanes.ends[row];
        dialect.endRow(lanes.startOf(row), lanes.text);
        lanes.ends[row] = lanes.text.size;
      }
      return true;
    } catch (RuntimeException leftToSpark) {
      return false;
    }
  }
}
