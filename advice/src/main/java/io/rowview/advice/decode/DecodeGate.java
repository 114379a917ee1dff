package io.rowview.advice.decode;

import org.jspecify.annotations.Nullable;

/** What Spark's patched Parquet reader calls. */
public interface DecodeGate {
  /** The reader will take a column chunk's data pages from this one. */
  void columnOpened(Object pageReader);

  /**
   * The reader is about to decode a piece of a page. Returns true if that has been done, and else
   * nothing, or a {@code Runnable} to call once Spark has done it.
   */
  @Nullable Object decodePiece(Object levelReader, Object[] arguments);

  /** As {@link #decodePiece}, for the nulls and ranges of a nested column. */
  @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions);
}
