package io.rowview.engine.column;

/** An open file, which takes rows and columns. */
public interface FileSink extends RowSink {
  /** Encodes the rows that are still held. */
  void flush();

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
