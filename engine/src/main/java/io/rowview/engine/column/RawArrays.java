package io.rowview.engine.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bounds-checked little-endian words in byte arrays, and the growth of arrays. */
public final class RawArrays {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  /** The most that {@link #append} writes for a short value. */
  public static final int SHORT_COPY = 32;

  private static final int DOUBLED_BELOW = 64 << 10;

  private static final byte[] ZEROS = new byte[4096];

  private RawArrays() {}

  /**
   * {@code Arrays.fill} is compiled for the lengths that its first callers had, and a copy is not.
   */
  public static void clear(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += ZEROS.length) {
      System.arraycopy(ZEROS, 0, bytes, at, Math.min(ZEROS.length, to - at));
    }
  }

  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static short getShort(byte[] bytes, int at) {
    return (short) SHORTS.get(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  public static void putShort(byte[] bytes, int at, short value) {
    SHORTS.set(bytes, at, value);
  }

  /** The first eight bytes of a value, or all of a shorter one followed by zeros. */
  public static long head(byte[] bytes, int start, int length) {
    if (start <= bytes.length - Long.BYTES) {
      // Two shifts, since Java takes a shift by 64 as one by 0.
      int half = Math.min(length, Long.BYTES) << 2;
      return getLong(bytes, start) & ~(-1L << half << half);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[start + i] & 0xFFL) << (i << 3);
    }
    return word;
  }

  /** Copies a value to the end of a buffer, and may overwrite what follows it there. */
  public static void append(byte[] source, int start, byte[] target, int at, int length) {
    if (length <= SHORT_COPY
        && start <= source.length - SHORT_COPY
        && at <= target.length - SHORT_COPY) {
      putLong(target, at, getLong(source, start));
      putLong(target, at + 8, getLong(source, start + 8));
      putLong(target, at + 16, getLong(source, start + 16));
      putLong(target, at + 24, getLong(source, start + 24));
    } else {
      System.arraycopy(source, start, target, at, length);
    }
  }

  /** A capacity of at least {@code needed} that keeps repeated growth linear, and wastes little. */
  public static int grown(int capacity, int needed) {
    long step = capacity < DOUBLED_BELOW ? capacity : capacity / 4;
    return Math.max(needed, (int) Math.min(LARGEST_ARRAY, Math.max(16, capacity + step)));
  }

  public static byte[] atLeast(byte[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
  }

  public static int[] atLeast(int[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
  }

  public static long[] atLeast(long[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, grown(array.length, length));
  }
}
