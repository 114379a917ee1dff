package io.rowview.engine.format;

import java.util.Optional;

/** The stream beneath one of Spark's writers, as {@code verify} watches it. */
public interface FileStream {
  /** Sees bytes on their way into the file. */
  @FunctionalInterface
  interface Tap {
    void accept(byte[] bytes, int from, int count);
  }

  void tap(Tap tap);

  /** In words, what holds the bytes that are no column's. */
  String remainder();

  /** The column whose bytes the stream is taking, or nothing for those of the file as a whole. */
  default Optional<String> columnBeingWritten() {
    return Optional.empty();
  }

  /** Both files must be closed, and of one format. */
  default Optional<String> columnWithOtherStatistics(FileStream other) {
    return Optional.empty();
  }

  /** A column whose statistics hold a sum that is NaN. The file must be closed. */
  default Optional<String> columnSummingToNan() {
    return Optional.empty();
  }
}
