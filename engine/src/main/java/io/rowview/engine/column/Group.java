package io.rowview.engine.column;

/** All rows of one key, which any thread may read, on its own. */
public interface Group {
  long rows();

  void writeTo(RowSink sink);

  /** Writes the first row, and perhaps some more. */
  void writeStartTo(RowSink sink);
}
