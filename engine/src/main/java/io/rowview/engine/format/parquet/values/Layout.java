package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.RawArrays;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;

/** How a physical type of Parquet lays out, orders and hashes a value that fits a long. */
abstract class Layout {
  static final Layout INT32 = new Int32();
  static final Layout INT64 = new Int64();
  static final Layout FLOAT = new Float32();
  static final Layout DOUBLE = new Float64();
  static final Layout INT96 = new Int96();

  final int width;

  private Layout(int width) {
    this.width = width;
  }

  /** A decimal as this many bytes of big-endian two's complement. */
  static Layout bigEndian(int width) {
    return new BigEndian(width);
  }

  /** Writes values as PLAIN, and may overwrite a word behind them. */
  abstract void write(long[] values, int from, int to, byte[] bytes, int at);

  /** Gives values to one of parquet-java's delta encodings, which take no floats. */
  void write(long[] values, int from, int to, ValuesWriter writer) {
    for (int i = from; i < to; i++) {
      writer.writeBytes(binary(values[i]));
    }
  }

  abstract Object boxed(long value);

  abstract long hash(BloomFilter filter, long value);

  /** What parquet-java reckons for a value in a column that started with a dictionary. */
  int rawWidth() {
    return width;
  }

  /** parquet-java writes a value of four bytes one byte at a time, unless it takes it for bytes. */
  final boolean isWrittenBytewise() {
    return rawWidth() == Integer.BYTES;
  }

  /** Widens the least and the greatest value, in this order in {@code bounds}. */
  void widen(long[] values, int from, int to, long[] bounds) {
    long least = bounds[0];
    long greatest = bounds[1];
    for (int i = from; i < to; i++) {
      least = Math.min(least, values[i]);
      greatest = Math.max(greatest, values[i]);
    }
    bounds[0] = least;
    bounds[1] = greatest;
  }

  final Binary binary(long value) {
    byte[] bytes = new byte[width + Long.BYTES];
    write(new long[] {value}, 0, 1, bytes, 0);
    return Binary.fromReusedByteArray(bytes, 0, width);
  }

  private static final class Int32 extends Layout {
    Int32() {
      super(Integer.BYTES);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      for (int i = from; i < to; i++, at += Integer.BYTES) {
        RawArrays.putInt(bytes, at, (int) values[i]);
      }
    }

    @Override
    void write(long[] values, int from, int to, ValuesWriter writer) {
      for (int i = from; i < to; i++) {
        writer.writeInteger((int) values[i]);
      }
    }

    @Override
    Object boxed(long value) {
      return (int) value;
    }

    @Override
    long hash(BloomFilter filter, long value) {
      return filter.hash((int) value);
    }
  }

  private static final class Int64 extends Layout {
    Int64() {
      super(Long.BYTES);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      for (int i = from; i < to; i++, at += Long.BYTES) {
        RawArrays.putLong(bytes, at, values[i]);
      }
    }

    @Override
    void write(long[] values, int from, int to, ValuesWriter writer) {
      for (int i = from; i < to; i++) {
        writer.writeLong(values[i]);
      }
    }

    @Override
    Object boxed(long value) {
      return value;
    }

    @Override
    long hash(BloomFilter filter, long value) {
      return filter.hash(value);
    }
  }

  /** Pages hold every NaN as the canonical one, and order values as {@link Float#compare} does. */
  private static final class Float32 extends Layout {
    Float32() {
      super(Float.BYTES);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      for (int i = from; i < to; i++, at += Float.BYTES) {
        RawArrays.putInt(bytes, at, canonical(values[i]));
      }
    }

    @Override
    void widen(long[] values, int from, int to, long[] bounds) {
      int least = flip(canonical(bounds[0]));
      int greatest = flip(canonical(bounds[1]));
      for (int i = from; i < to; i++) {
        int key = flip(canonical(values[i]));
        least = Math.min(least, key);
        greatest = Math.max(greatest, key);
      }
      bounds[0] = flip(least);
      bounds[1] = flip(greatest);
    }

    @Override
    Object boxed(long value) {
      return Float.intBitsToFloat((int) value);
    }

    @Override
    long hash(BloomFilter filter, long value) {
      return filter.hash(Float.intBitsToFloat((int) value));
    }

    private static int canonical(long bits) {
      return ((int) bits & Integer.MAX_VALUE) > 0x7F800000 ? 0x7FC00000 : (int) bits;
    }

    /** Turns bits into an integer of the same order, and back. */
    private static int flip(int bits) {
      return bits ^ (bits >> 31 >>> 1);
    }
  }

  /** As {@link Float32}. */
  private static final class Float64 extends Layout {
    Float64() {
      super(Double.BYTES);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      for (int i = from; i < to; i++, at += Double.BYTES) {
        RawArrays.putLong(bytes, at, canonical(values[i]));
      }
    }

    @Override
    void widen(long[] values, int from, int to, long[] bounds) {
      long least = flip(canonical(bounds[0]));
      long greatest = flip(canonical(bounds[1]));
      for (int i = from; i < to; i++) {
        long key = flip(canonical(values[i]));
        least = Math.min(least, key);
        greatest = Math.max(greatest, key);
      }
      bounds[0] = flip(least);
      bounds[1] = flip(greatest);
    }

    @Override
    Object boxed(long value) {
      return Double.longBitsToDouble(value);
    }

    @Override
    long hash(BloomFilter filter, long value) {
      return filter.hash(Double.longBitsToDouble(value));
    }

    private static long canonical(long bits) {
      return (bits & Long.MAX_VALUE) > 0x7FFL << 52 ? 0x7FF8L << 48 : bits;
    }

    private static long flip(long bits) {
      return bits ^ (bits >> 63 >>> 1);
    }
  }

  /** A type that parquet-java treats as bytes. */
  private abstract static class AsBinary extends Layout {
    AsBinary(int width) {
      super(width);
    }

    @Override
    final int rawWidth() {
      return width + Integer.BYTES;
    }

    @Override
    final Object boxed(long value) {
      return binary(value);
    }

    @Override
    final long hash(BloomFilter filter, long value) {
      return filter.hash(binary(value));
    }
  }

  private static final class BigEndian extends AsBinary {
    BigEndian(int width) {
      super(width);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      int spare = Long.SIZE - width * Byte.SIZE;
      for (int i = from; i < to; i++, at += width) {
        RawArrays.putLong(bytes, at, Long.reverseBytes(values[i] << spare));
      }
    }
  }

  /**
   * Microseconds since 1970 as nanoseconds of the day, then the Julian day. The arithmetic wraps
   * and truncates as Spark's does, and no two inputs give the same bytes.
   */
  private static final class Int96 extends AsBinary {
    private static final long DAY_MICROS = 86_400_000_000L;
    private static final long JULIAN_MICROS_AT_EPOCH = 2_440_588 * DAY_MICROS;

    Int96() {
      super(Long.BYTES + Integer.BYTES);
    }

    @Override
    void write(long[] values, int from, int to, byte[] bytes, int at) {
      for (int i = from; i < to; i++, at += Long.BYTES + Integer.BYTES) {
        RawArrays.putLong(bytes, at, nanos(values[i]));
        RawArrays.putInt(bytes, at + Long.BYTES, day(values[i]));
      }
    }

    /** parquet-java orders the little-endian bytes as if they were one big-endian integer. */
    @Override
    void widen(long[] values, int from, int to, long[] bounds) {
      long leastKey = key(bounds[0]);
      long greatestKey = key(bounds[1]);
      for (int i = from; i < to; i++) {
        long value = values[i];
        long key = key(value);
        if (key < leastKey || (key == leastKey && compareDays(value, bounds[0]) < 0)) {
          bounds[0] = value;
          leastKey = key;
        } else if (key > greatestKey || (key == greatestKey && compareDays(value, bounds[1]) > 0)) {
          bounds[1] = value;
          greatestKey = key;
        }
      }
    }

    private static long key(long micros) {
      return Long.reverseBytes(nanos(micros));
    }

    private static int compareDays(long micros, long other) {
      return Integer.compareUnsigned(
          Integer.reverseBytes(day(micros)), Integer.reverseBytes(day(other)));
    }

    private static long nanos(long micros) {
      return (micros + JULIAN_MICROS_AT_EPOCH) % DAY_MICROS * 1000;
    }

    private static int day(long micros) {
      return (int) ((micros + JULIAN_MICROS_AT_EPOCH) / DAY_MICROS);
    }
  }
}
