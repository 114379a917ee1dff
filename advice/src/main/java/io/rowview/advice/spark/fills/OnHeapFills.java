package io.rowview.advice.spark.fills;

import java.util.Arrays;
import net.bytebuddy.asm.Advice;

/**
 * The constant fills of {@code OnHeapColumnVector}. Each returns whether it has done the method's
 * work. Spark's loop keeps a range that is short or leaves the array, and so fails as it always
 * has.
 */
final class OnHeapFills {
  /** A shorter range is over before a bulk fill has set up its loop. */
  static final int MIN_COUNT = 32;

  private OnHeapFills() {}

  static final class Booleans {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("byteData") byte[] data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) boolean value) {
      if (count < MIN_COUNT || rowId < 0 || count > data.length - rowId) {
        return false;
      }
      Arrays.fill(data, rowId, rowId + count, (byte) (value ? 1 : 0));
      return true;
    }

    private Booleans() {}
  }

  static final class Bytes {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("byteData") byte[] data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) byte value) {
      if (count < MIN_COUNT || rowId < 0 || count > data.length - rowId) {
        return false;
      }
      Arrays.fill(data, rowId, rowId + count, value);
      return true;
    }

    private Bytes() {}
  }

  static final class Shorts {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("shortData") short[] data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) short value) {
      if (count < MIN_COUNT || rowId < 0 || count > data.length - rowId) {
        return false;
      }
      Arrays.fill(data, rowId, rowId + count, value);
      return true;
    }

    private Shorts() {}
  }

  static final class Longs {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean fill(
        @Advice.FieldValue("longData") long[] data,
        @Advice.Argument(0) int rowId,
        @Advice.Argument(1) int count,
        @Advice.Argument(2) long value) {
      if (count < MIN_COUNT || rowId < 0 || count > data.length - rowId) {
        return false;
      }
      Arrays.fill(data, rowId, rowId + count, value);
      return true;
    }

    private Longs() {}
  }
}
