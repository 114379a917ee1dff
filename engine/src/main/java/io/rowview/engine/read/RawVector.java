package io.rowview.engine.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Where one vector's values lie in memory, on the heap or off it. */
public final class RawVector {
  /** Memory as {@link Platform} addresses it. */
  public record Span(@Nullable Object base, long offset) {
    public static final Span NONE = new Span(null, 0);

    public void copyTo(Object array, long arrayOffset, long skipped, long bytes) {
      Platform.copyMemory(base, offset + skipped, array, arrayOffset, bytes);
    }
  }

  /**
   * The values behind a vector's ids.
   *
   * @param identity the same object for as long as the ids mean the same values
   * @param lengths of binary entries, as the file states them
   */
  public record Dictionary(
      Object identity,
      int size,
      org.apache.spark.sql.execution.vectorized.Dictionary values,
      IntUnaryOperator lengths) {}

  /** How nulls are marked. */
  public enum Nulls {
    NONE,
    ALL,
    /** A byte a position, 1 for null. */
    BYTES,
    /** A bit a position, 0 for null. */
    VALIDITY
  }

  /** The positions that have memory. */
  public int capacity;

  public Nulls nullMarks = Nulls.NONE;
  public Span nulls = Span.NONE;

  /** Fixed-width values, dictionary ids, or the bytes of strings. */
  public Span values = Span.NONE;

  /** The bytes of a value: 0 for a bit, and -1 for strings and nested types. */
  public int width = -1;

  public long byteCapacity;

  /** Ints. Without {@link #lengths}, each range ends where the next starts. */
  public Span starts = Span.NONE;

  public @Nullable Span lengths;

  /** If positive, every value is this many bytes long, and there are no {@link #starts}. */
  public int stride;

  /** Whether the getter fails on a decimal with more digits than its type. */
  public boolean checksDigits;

  /** Whether the getter of a primitive gives what lies beneath a null. Arrow's fail there. */
  public boolean readsBeneathNulls;

  /** If present, where each of the vector's rows lies in this memory. */
  public int @Nullable [] rowPositions;

  public @Nullable Dictionary dictionary;

  /** The vector itself, if its getters count positions as this memory does. */
  public @Nullable ColumnVector getters;

  public final List<RawVector> children = new ArrayList<>();

  /** The same for two vectors that are read by the same steps. */
  List<Object> layout() {
    return List.of(
        nullMarks,
        width,
        stride,
        dictionary == null,
        rowPositions == null,
        children.stream().map(RawVector::layout).toList());
  }
}
