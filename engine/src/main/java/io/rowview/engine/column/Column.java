package io.rowview.engine.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some values of one node of a schema, in plain arrays. {@link Kind} says which arrays are in use.
 *
 * <p>Whoever fills a column owns it, may point it at a source's own arrays, and overwrites it after
 * the call that it was passed to. Whatever lies under a null, a null parent or outside the ranges
 * of a parent list is garbage, and those ranges need not be adjacent.
 */
public final class Column {
  private static final byte[] NO_BYTES = {};
  private static final int[] NO_INTS = {};
  private static final long[] NO_LONGS = {};

  public final Shape shape;
  public final Column[] children;

  /** If false, {@link #nulls} is not to be read. */
  public boolean hasNulls;

  /** 1 for null, else 0. */
  public byte[] nulls = NO_BYTES;

  public long[] values = NO_LONGS;
  public long[] highs = NO_LONGS;
  public byte[] bytes = NO_BYTES;
  public int[] starts = NO_INTS;
  public int[] lengths = NO_INTS;

  /**
   * If true, the fields of the struct or variant at position p lie at {@code starts[p]}, and a null
   * takes no place in the children. So a null costs the same however many fields lie beneath it.
   */
  public boolean sparse;

  /**
   * If present, the value at position p is the dictionary's at {@code ids[p]}. Only fixed kinds and
   * bytes have one. One dictionary object never changes an entry, but may gain entries.
   */
  public @Nullable Column dictionary;

  public int[] ids = NO_INTS;

  /** The positions in use, in a dictionary and in a column that is filled by appending. */
  public int size;

  /** The length in use of {@link #bytes}, in a column that is filled by appending. */
  public int byteCount;

  public Column(Shape shape) {
    this.shape = shape;
    this.children = shape.children().stream().map(Column::new).toArray(Column[]::new);
  }

  public boolean isNull(int position) {
    return hasNulls && nulls[position] != 0;
  }

  /** Where the children hold the fields of a struct or variant, which must not be null. */
  public int fieldsAt(int position) {
    return sparse ? starts[position] : position;
  }

  /** Empties a column that is filled by appending, and its children. */
  public void clear() {
    size = 0;
    byteCount = 0;
    hasNulls = false;
    sparse = false;
    dictionary = null;
    for (Column child : children) {
      child.clear();
    }
  }

  /** Makes room for this many positions, keeping those that are there. */
  public void reserve(int positions) {
    if (positions <= nulls.length) {
      return;
    }
    int capacity = RawArrays.grown(nulls.length, positions);
    nulls = Arrays.copyOf(nulls, capacity);
    Kind kind = shape.kind();
    if (kind.isFixed() || kind == Kind.WIDE_DECIMAL) {
      values = Arrays.copyOf(values, capacity);
    }
    if (kind == Kind.WIDE_DECIMAL) {
      highs = Arrays.copyOf(highs, capacity);
    }
    if (kind == Kind.BYTES || shape.hasElements() || shape.hasFields()) {
      starts = Arrays.copyOf(starts, capacity);
    }
    if (kind == Kind.BYTES || shape.hasElements()) {
      lengths = Arrays.copyOf(lengths, capacity);
    }
  }

  /** Makes room for this many more bytes, and returns where they go. */
  public int claimBytes(int length) {
    int start = byteCount;
    byteCount = Math.addExact(start, length);
    bytes = RawArrays.atLeast(bytes, byteCount);
    return start;
  }

  /** The size of the arrays with an element for each position, the children's included. */
  public long positionBytes() {
    long own =
        nulls.length
            + (long) Long.BYTES * values.length
            + (long) Long.BYTES * highs.length
            + (long) Integer.BYTES * starts.length
            + (long) Integer.BYTES * lengths.length
            + (long) Integer.BYTES * ids.length;
    for (Column child : children) {
      own += child.positionBytes();
    }
    return own;
  }

  /** The size of all arrays of a column that is filled by appending, and of its children. */
  public long retainedBytes() {
    return positionBytes() + stringBytes();
  }

  private long stringBytes() {
    long own = bytes.length;
    for (Column child : children) {
      own += child.stringBytes();
    }
    return own;
  }
}
