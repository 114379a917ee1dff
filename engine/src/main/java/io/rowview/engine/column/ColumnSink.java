package io.rowview.engine.column;

/** Takes rows a column at a time. */
@FunctionalInterface
public interface ColumnSink {
  /** Takes positions {@code from} up to {@code to} of each column, and keeps no reference. */
  void write(Column[] columns, int from, int to);
}
