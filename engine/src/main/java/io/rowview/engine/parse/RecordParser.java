package io.rowview.engine.parse;

import io.rowview.engine.column.Column;

/** Parses whole records of one format and schema. */
public interface RecordParser {
  /** Beyond a buffer of this many characters, Spark's tokenizer of CSV takes other branches. */
  int LONGEST_RECORD = (1 << 20) - 1;

  int ODD = -1;

  /**
   * Appends a position to each column, and returns about how many it has appended beneath them too.
   * After {@link #ODD}, the caller must truncate the columns.
   */
  int parse(byte[] bytes, int from, int to, Column[] columns);

  /** Whether the last record had this column at all, if only as a null. */
  default boolean wasPresent(int column) {
    return true;
  }
}
