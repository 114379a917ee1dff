package io.rowview.advice.spark.fills;

import net.bytebuddy.asm.Advice;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.unsafe.Platform;

/**
 * The constant fills of {@code OffHeapColumnVector}. Each returns whether it has done the method's
 * work. They repeat themselves because inlined advice can call nothing of ours.
 *
 * <p>A range is filled a word at a time, and its last word overlaps the one before. {@code
 * setMemory} is always given an odd size: for an even one HotSpot stores words in a loop of its
 * own, at half the speed of {@code memset}.
 */
final class OffHeapFills {
  /** Spark's loop keeps a shorter range, which might not hold a whole word. */
  static final int MIN_COUNT = 8;

  /** On Java 17 {@code setMemory} is a native call, which words in a loop beat below this size. */
  static final int SET_MEMORY_BYTES = 512;

  private static final long EVERY_BYTE = 0x0101010101010101L;
  private static final long EVERY_SHORT = 0x0001000100010001L;
  private static final long EVERY_INT = 0x0000000100000001L;

  private OffHeapFills() {}

  /** Spark versions differ on a vector that is marked as all null, so that case stays theirs. */
  static final class Nulls {
    @SuppressWarnings("UnusedVariable") // Byte Buddy writes numNulls back to the field.
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.This WritableColumnVector vector,
        @Advice.FieldValue("nulls") long nulls,
        @Advice.FieldValue(value = "numNulls", readOnly = false) int numNulls,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count) {
      if (count < MIN_COUNT || !Platform.unaligned() || vector.isAllNull()) {
        return false;
      }
      long start = nulls + rowId;
      long last = start + count - Long.BYTES;
      long word = EVERY_BYTE;
      if (count >= SET_MEMORY_BYTES) {
        Platform.setMemory(start, (byte) 1, (count - 1) | 1);
      } else {
        for (long at = start; at < last; at += Long.BYTES) {
          Platform.putLong(null, at, word);
        }
      }
      Platform.putLong(null, last, word);
      numNulls += count;
      return true;
    }

    private Nulls() {}
  }

  static final class NotNulls {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.This WritableColumnVector vector,
        @Advice.FieldValue("nulls") long nulls,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count) {
      if (count < MIN_COUNT || !Platform.unaligned() || !vector.hasNull()) {
        return false;
      }
      long start = nulls + rowId;
      long last = start + count - Long.BYTES;
      long word = 0;
      if (count >= SET_MEMORY_BYTES) {
        Platform.setMemory(start, (byte) 0, (count - 1) | 1);
      } else {
        for (long at = start; at < last; at += Long.BYTES) {
          Platform.putLong(null, at, word);
        }
      }
      Platform.putLong(null, last, word);
      return true;
    }

    private NotNulls() {}
  }

  static final class Booleans {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.This WritableColumnVector vector,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) boolean value) {
      if (count < MIN_COUNT) {
        return false;
      }
      vector.putBytes(rowId, count, (byte) (value ? 1 : 0));
      return true;
    }

    private Booleans() {}
  }

  static final class Bytes {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("data") long data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) byte value) {
      if (count < MIN_COUNT || !Platform.unaligned()) {
        return false;
      }
      long start = data + rowId;
      long last = start + count - Long.BYTES;
      long word = Byte.toUnsignedLong(value) * EVERY_BYTE;
      if (count >= SET_MEMORY_BYTES) {
        Platform.setMemory(start, value, (count - 1) | 1);
      } else {
        for (long at = start; at < last; at += Long.BYTES) {
          Platform.putLong(null, at, word);
        }
      }
      Platform.putLong(null, last, word);
      return true;
    }

    private Bytes() {}
  }

  static final class Shorts {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("data") long data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) short value) {
      if (count < MIN_COUNT || !Platform.unaligned()) {
        return false;
      }
      long start = data + (long) rowId * Short.BYTES;
      long word = Short.toUnsignedLong(value) * EVERY_SHORT;
      long last = start + (long) count * Short.BYTES - Long.BYTES;
      for (long at = start; at < last; at += Long.BYTES) {
        Platform.putLong(null, at, word);
      }
      Platform.putLong(null, last, word);
      return true;
    }

    private Shorts() {}
  }

  static final class Ints {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("data") long data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) int value) {
      if (count < MIN_COUNT || !Platform.unaligned()) {
        return false;
      }
      long start = data + (long) rowId * Integer.BYTES;
      long word = Integer.toUnsignedLong(value) * EVERY_INT;
      long last = start + (long) count * Integer.BYTES - Long.BYTES;
      for (long at = start; at < last; at += Long.BYTES) {
        Platform.putLong(null, at, word);
      }
      Platform.putLong(null, last, word);
      return true;
    }

    private Ints() {}
  }

  static final class Floats {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.This WritableColumnVector vector,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) float value) {
      if (count < MIN_COUNT) {
        return false;
      }
      vector.putInts(rowId, count, Float.floatToRawIntBits(value));
      return true;
    }

    private Floats() {}
  }
}
