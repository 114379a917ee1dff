package io.rowview.engine.decode;

import org.jspecify.annotations.Nullable;

/** A vector that a scan fills. Its arrays are replaced as it grows. */
public interface ScanVector {
  int capacity();

  /** Grows as Spark's vector does when it is asked for this capacity. */
  void reserve(int positions);

  int appended();

  void addAppended(int count);

  /** 1 for null. */
  byte[] nulls();

  int nullCount();

  void addNulls(int count);

  /** An array of ints, longs, floats, doubles or bytes, if the type has one. */
  @Nullable Object values();

  int @Nullable [] starts();

  int @Nullable [] lengths();

  /** The bytes of strings, binaries and wide decimals. */
  @Nullable ScanVector content();

  /** Grows in the steps that it would take if it were appended to one position at a time. */
  default void growTo(int positions) {
    while (capacity() < positions) {
      reserve(capacity() + 1);
    }
  }
}
