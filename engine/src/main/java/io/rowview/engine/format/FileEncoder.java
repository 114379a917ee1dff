package io.rowview.engine.format;

import io.rowview.engine.column.RowSink;
import java.io.IOException;

/** A format's encoder of one file. It takes columns, and whole rows that are too large for them. */
public interface FileEncoder extends RowSink {
  /** Writes what is left, and closes the file. */
  void close() throws IOException, InterruptedException;

  /** Closes the file after a failure, which may have left its columns of unequal length. */
  void abandon() throws IOException, InterruptedException;
}
