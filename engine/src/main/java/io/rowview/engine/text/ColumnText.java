package io.rowview.engine.text;

import io.rowview.engine.column.Column;
import org.jspecify.annotations.Nullable;

/**
 * One field's cells in a slice of rows. Those of numbers, times and dictionaries are rendered
 * ahead, a column at a time. The others are mostly copies, and go straight into their row.
 */
final class ColumnText {
  private static final int LONGEST_AHEAD = 64 << 10;

  private final Cell cell;
  private final Text own = new Text(LONGEST_AHEAD);
  private final int[] starts;
  private final int[] lengths;

  /** Absent if the cells have not been rendered ahead. */
  private byte @Nullable [] ahead;

  ColumnText(Cell cell, int sliceRows) {
    this.cell = cell;
    this.starts = new int[sliceRows];
    this.lengths = new int[sliceRows];
  }

  void begin(Column column, int from, int rows) {
    try {
      RenderedEntries entries = cell.entriesOf(column);
      if (entries != null) {
        ahead = lookUp(entries, column, from, rows) ? entries.text.bytes : null;
      } else {
        ahead = column.shape.kind().isFixed() ? render(column, from, rows) : null;
      }
    } catch (RuntimeException comesAgain) {
      // It must come in the order of the rows.
      ahead = null;
    }
  }

  void put(Column column, int from, int row, Text out) {
    if (ahead != null) {
      out.put(ahead, starts[row], lengths[row]);
    } else {
      cell.put(column, from + row, out);
    }
  }

  private boolean lookUp(RenderedEntries entries, Column column, int from, int rows) {
    long all = 0;
    for (int row = 0; row < rows; row++) {
      long span = entries.spanOf(column, from + row);
      starts[row] = RenderedEntries.startOf(span);
      lengths[row] = RenderedEntries.lengthOf(span);
      all |= span;
    }
    return all != RenderedEntries.NO_ROOM;
  }

  private byte[] render(Column column, int from, int rows) {
    own.size = 0;
    for (int row = 0; row < rows; row++) {
      starts[row] = own.size;
      cell.render(column, from + row, own);
      lengths[row] = own.size - starts[row];
    }
    return own.bytes;
  }
}
