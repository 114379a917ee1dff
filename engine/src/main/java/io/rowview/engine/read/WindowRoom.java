package io.rowview.engine.read;

/** The bytes that reading one window of a batch may still copy. */
final class WindowRoom {
  private long left;

  void reset(long bytes) {
    left = bytes;
  }

  /** Returns whether that much was left. */
  boolean spend(long bytes) {
    left -= bytes;
    return left >= 0;
  }

  long left() {
    return left;
  }
}
