package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.Platform;

/** Values in the plain encoding. */
public final class PlainSource extends ValueSource {
  /** What a page holds, and so which of a vector's arrays takes it. */
  public enum Form {
    INTS,
    LONGS,
    FLOATS,
    DOUBLES,
    /** Nanoseconds and a Julian day, which become microseconds. */
    INT96,
    /** Big-endian, for an int or a long. */
    NARROW_DECIMALS,
    FIXED_BYTES,
    /** Each behind its length. */
    BYTES
  }

  /** A vector that grows past this may fail, and Spark's code says how. */
  private static final int MOST_BYTES = 1 << 30;

  private final PageBytes page;
  private final Form form;
  private final int width;
  private final long least;

  /**
   * Reads values of this many bytes each, or for {@link Form#BYTES}, of at least so many.
   *
   * @param least a date or time below this must be rebased, which is left to Spark
   */
  public PlainSource(PageBytes page, Form form, int width, long least) {
    this.page = page;
    this.form = form;
    this.width = width;
    this.least = least;
  }

  @Override
  boolean read(ScanVector target, ValuePositions places, Buffer numbers) {
    if (width <= 0 || (long) width * places.count > page.left()) {
      return false;
    }
    if (form == Form.BYTES || form == Form.FIXED_BYTES) {
      return readBytes(target, places, numbers);
    }
    Object values = target.values();
    boolean read =
        switch (form) {
          case INTS -> values instanceof int[] ints && readInts(ints, places);
          case LONGS -> values instanceof long[] longs && readLongs(longs, places);
          case FLOATS -> values instanceof float[] floats && readFloats(floats, places);
          case DOUBLES -> values instanceof double[] doubles && readDoubles(doubles, places);
          case INT96 -> values instanceof long[] micros && readTimestamps(micros, places);
          default -> width <= Long.BYTES && readDecimals(target, places);
        };
    page.at += width * places.count;
    return read;
  }

  private boolean readInts(int[] ints, ValuePositions places) {
    if (least == Long.MIN_VALUE && copyWhole(ints, Platform.INT_ARRAY_OFFSET, places)) {
      return true;
    }
    int[] positions = places.positions();
    boolean modern = true;
    for (int i = 0; i < places.count; i++) {
      int value = RawArrays.getInt(page.array, page.at + Integer.BYTES * i);
      ints[positions[i]] = value;
      modern &= value >= least;
    }
    return modern;
  }

  private boolean readLongs(long[] longs, ValuePositions places) {
    if (least == Long.MIN_VALUE && copyWhole(longs, Platform.LONG_ARRAY_OFFSET, places)) {
      return true;
    }
    int[] positions = places.positions();
    boolean modern = true;
    for (int i = 0; i < places.count; i++) {
      long value = RawArrays.getLong(page.array, page.at + Long.BYTES * i);
      longs[positions[i]] = value;
      modern &= value >= least;
    }
    return modern;
  }

  private boolean readFloats(float[] floats, ValuePositions places) {
    if (!copyWhole(floats, Platform.FLOAT_ARRAY_OFFSET, places)) {
      int[] positions = places.positions();
      for (int i = 0; i < places.count; i++) {
        floats[positions[i]] =
            Float.intBitsToFloat(RawArrays.getInt(page.array, page.at + Float.BYTES * i));
      }
    }
    return true;
  }

  private boolean readDoubles(double[] doubles, ValuePositions places) {
    if (!copyWhole(doubles, Platform.DOUBLE_ARRAY_OFFSET, places)) {
      int[] positions = places.positions();
      for (int i = 0; i < places.count; i++) {
        doubles[positions[i]] =
            Double.longBitsToDouble(RawArrays.getLong(page.array, page.at + Double.BYTES * i));
      }
    }
    return true;
  }

  private boolean copyWhole(Object array, long arrayOffset, ValuePositions places) {
    if (places.areAdjacent()) {
      Platform.copyMemory(
          page.array,
          (long) Platform.BYTE_ARRAY_OFFSET + page.at,
          array,
          arrayOffset + (long) width * places.first,
          (long) width * places.count);
    }
    return places.areAdjacent();
  }

  private boolean readTimestamps(long[] micros, ValuePositions places) {
    int[] positions = places.positions();
    byte[] bytes = page.array;
    boolean modern = true;
    for (int i = 0, at = page.at; i < places.count; i++, at += width) {
      long value =
          DateTimeUtils.fromJulianDay(
              RawArrays.getInt(bytes, at + Long.BYTES), RawArrays.getLong(bytes, at));
      micros[positions[i]] = value;
      modern &= value >= least;
    }
    return modern;
  }

  private boolean readDecimals(ScanVector target, ValuePositions places) {
    int[] positions = places.positions();
    Object values = target.values();
    int spare = Long.SIZE - Byte.SIZE * width;
    for (int i = 0, at = page.at; i < places.count; i++, at += width) {
      long unscaled = Long.reverseBytes(RawArrays.head(page.array, at, width)) >> spare;
      if (values instanceof long[] longs) {
        longs[positions[i]] = unscaled;
      } else if (values instanceof int[] ints) {
        ints[positions[i]] = (int) unscaled;
      } else {
        return false;
      }
    }
    return true;
  }

  private boolean readBytes(ScanVector target, ValuePositions places, Buffer numbers) {
    ScanVector content = target.content();
    int[] starts = target.starts();
    int[] lengths = target.lengths();
    int count = places.count;
    int[] sizes = numbers.ints(count);
    int prefix = form == Form.BYTES ? Integer.BYTES : 0;
    long total = prefix == 0 ? (long) width * count : measure(sizes, count);
    if (content == null
        || starts == null
        || lengths == null
        || total < 0
        || content.appended() + total > MOST_BYTES) {
      return false;
    }
    int to = content.appended();
    content.growTo(to + (int) total);
    if (!(content.values() instanceof byte[] bytes)) {
      return false;
    }
    int[] positions = places.positions();
    byte[] source = page.array;
    int from = page.at;
    // What lies behind the last value stays as Spark would leave it.
    int lastWithRoom = to + (int) total - RawArrays.SHORT_COPY;
    for (int i = 0; i < count; i++) {
      int length = prefix == 0 ? width : sizes[i];
      if (to <= lastWithRoom) {
        RawArrays.append(source, from + prefix, bytes, to, length);
      } else {
        System.arraycopy(source, from + prefix, bytes, to, length);
      }
      starts[positions[i]] = to;
      lengths[positions[i]] = length;
      from += prefix + length;
      to += length;
    }
    page.at = from;
    content.addAppended((int) total);
    return true;
  }

  /** Returns the sum of the next values' lengths, or -1 if they leave the page. */
  private long measure(int[] sizes, int count) {
    byte[] source = page.array;
    int last = page.end - Integer.BYTES;
    int at = page.at;
    for (int i = 0; i < count; i++) {
      int length = at <= last ? RawArrays.getInt(source, at) : -1;
      if (length < 0 || length > last - at) {
        return -1;
      }
      sizes[i] = length;
      at += Integer.BYTES + length;
    }
    return at - page.at - (long) Integer.BYTES * count;
  }
}
