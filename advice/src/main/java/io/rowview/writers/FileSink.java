package io.rowview.writers;

import io.rowview.column.RowSink;

/** An open file, which takes a write's whole input rows. */
public interface FileSink extends RowSink {
  void close();

  /** Closes the file after a failure, without writing the rows that are still held. */
  void abandon();

  default void abandonAfter(Throwable cause) {
    try {
      abandon();
    } catch (Throwable further) {
      if (further != cause) {
        cause.addSuppressed(further);
      }
    }
  }
}
