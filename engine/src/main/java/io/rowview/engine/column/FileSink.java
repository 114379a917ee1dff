package io.rowview.engine.column;

/** An open file, which takes rows and columns. */
public interface FileSink extends RowSink {
  /** Encodes the rows that are still held. */
  void flush();

  void close();

  /**
   * If an encoder writes this file, has it show the observer all that it takes, with rows gathered
   * into columns. Returns whether one does.
   */
  default boolean showEncodedTo(RowSink observer) {
    return false;
  }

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
