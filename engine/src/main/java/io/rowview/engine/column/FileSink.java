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
    endAfter(cause, this::abandon);
  }

  /**
   * Closes the file whole after a failure that was not its own, as stock does: a table format
   * leaves it in place. After an {@code Error} there may be no room for that.
   */
  default void closeAfter(Throwable cause) {
    endAfter(cause, cause instanceof Error ? this::abandon : this::close);
  }

  /** A further error does not replace the cause. */
  static void endAfter(Throwable cause, Runnable ending) {
    try {
      ending.run();
    } catch (Throwable further) {
      if (further != cause) {
        cause.addSuppressed(further);
      }
    }
  }
}
