package io.rowview.engine.verify;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.ObservedFile;
import io.rowview.engine.column.RowSink;

/** Spark's own writer of the same file as an encoder's, whose bytes are only compared. */
public interface Twin extends RowSink {
  /**
   * The file then feeds this twin too, and is compared with it as it closes, unless a write has
   * failed.
   */
  default FileSink beside(FileSink file) {
    return new ObservedFile(file, this, this::compare, this::close);
  }

  /** Throws a {@link Mismatch}. The real file must be closed. */
  void compare();

  void close();
}
