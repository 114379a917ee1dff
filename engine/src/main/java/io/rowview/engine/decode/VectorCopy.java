package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code verify} has rowview fill, while Spark's own code fills the original. */
public final class VectorCopy implements ScanVector {
  private final ScanVector original;
  private final @Nullable VectorCopy content;
  private byte[] nulls;
  private @Nullable Object values;
  private int @Nullable [] starts;
  private int @Nullable [] lengths;
  private int appended;
  private int nullCount;

  public VectorCopy(ScanVector original) {
    ScanVector bytes = original.content();
    this.original = original;
    this.content = bytes == null ? null : new VectorCopy(bytes);
    this.appended = original.appended();
    this.nullCount = original.nullCount();
    this.nulls = original.nulls();
    this.values = original.values();
    this.starts = original.starts();
    this.lengths = original.lengths();
    resize(original.capacity());
  }

  /** Whether the two have the same counts, and the same in their first positions. */
  public boolean matchesOriginal(int positions) {
    return appended == original.appended()
        && nullCount == original.nullCount()
        && agree(nulls, original.nulls(), positions)
        && agree(values, original.values(), positions)
        && agree(starts, original.starts(), positions)
        && agree(lengths, original.lengths(), positions)
        && (content == null || content.matchesOriginal(content.appended));
  }

  @Override
  public int capacity() {
    return nulls.length;
  }

  @Override
  public void reserve(int positions) {
    if (positions > capacity()) {
      resize(RawArrays.grown(capacity(), positions));
    }
  }

  @Override
  public int appended() {
    return appended;
  }

  @Override
  public void addAppended(int count) {
    appended += count;
  }

  @Override
  public byte[] nulls() {
    return nulls;
  }

  @Override
  public int nullCount() {
    return nullCount;
  }

  @Override
  public void addNulls(int count) {
    nullCount += count;
  }

  @Override
  public @Nullable Object values() {
    return values;
  }

  @Override
  public int @Nullable [] starts() {
    return starts;
  }

  @Override
  public int @Nullable [] lengths() {
    return lengths;
  }

  @Override
  public @Nullable ScanVector content() {
    return content;
  }

  private void resize(int capacity) {
    nulls = Arrays.copyOf(nulls, capacity);
    values = copyOf(values, capacity);
    starts = (int[]) copyOf(starts, capacity);
    lengths = (int[]) copyOf(lengths, capacity);
  }

  private static boolean agree(@Nullable Object one, @Nullable Object other, int length) {
    return Objects.deepEquals(copyOf(one, length), copyOf(other, length));
  }

  private static @Nullable Object copyOf(@Nullable Object array, int length) {
    if (array instanceof int[] ints) {
      return Arrays.copyOf(ints, length);
    }
    if (array instanceof long[] longs) {
      return Arrays.copyOf(longs, length);
    }
    if (array instanceof float[] floats) {
      return Arrays.copyOf(floats, length);
    }
    if (array instanceof double[] doubles) {
      return Arrays.copyOf(doubles, length);
    }
    return array instanceof byte[] bytes ? Arrays.copyOf(bytes, length) : null;
  }
}
