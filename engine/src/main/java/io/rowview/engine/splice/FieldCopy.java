package io.rowview.engine.splice;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * The copying of a few fields of one row. A {@link Splice} calls its steps with constants, and the
 * JIT compiler makes straight code of them, in which this object does not exist.
 *
 * <p>Each step writes one field's word. Values of variable length are only measured, and all are
 * copied at the end. A copy has Spark's bytes only if the value is padded with zeros.
 */
final class FieldCopy {
  private static final int WORD = Long.BYTES;
  private static final int WIDE_SPACE = 2 * WORD;
  private static final long SIZE_BITS = 0xFFFFFFFFL;

  /** The JDK's copy takes as long as so many bytes to check the class of an array. */
  private static final int MOST_BY_WORDS = 8 * WORD;

  private final UnsafeRowWriter writer;
  private final UnsafeRow row;

  // The compiler would read these again after each access to raw memory.
  private final @Nullable Object base;
  private final long start;
  private final int size;
  private final long firstNulls;
  private final byte[] buffer;

  private final long sourceWords;
  private final long targetStart;
  private final long targetWords;

  /** The target's null bits, which all lie in one word. */
  private long nulls;

  /** Any bit here shows something that Spark's code would not simply copy. */
  private long stray;

  /** Where the next value goes, within the target's row. */
  private long offset;

  /** The bits that all values, and that any, have in how far they move. */
  private long moveOfAll = -1;

  private long moveOfAny;

  FieldCopy(int bitmapBytes, UnsafeRowWriter writer, UnsafeRow row) {
    this.writer = writer;
    this.row = row;
    base = row.getBaseObject();
    start = row.getBaseOffset();
    size = row.getSizeInBytes();
    firstNulls = Platform.getLong(base, start);
    buffer = writer.getBuffer();
    sourceWords = start + UnsafeRow.calculateBitSetWidthInBytes(row.numFields());
    targetWords = writer.getFieldOffset(0);
    targetStart = targetWords - bitmapBytes;
    offset = writer.cursor() - targetStart;
  }

  static FieldCopy of(int bitmapBytes, UnsafeRowWriter writer, UnsafeRow row) {
    return new FieldCopy(bitmapBytes, writer, row);
  }

  /** Only these bits of the word are the value's. */
  FieldCopy fixed(int source, int target, boolean mayBeNull, long bits) {
    long isNull = takeNull(source, target, mayBeNull);
    put(target, wordOf(source) & bits & (isNull - 1));
    return this;
  }

  FieldCopy bool(int source, int target, boolean mayBeNull) {
    stray |= wordOf(source) & 0xFE;
    return fixed(source, target, mayBeNull, 1);
  }

  /** Spark pads only strings and binaries. Any other value must fill its last word. */
  FieldCopy variable(int source, int target, boolean mayBeNull, boolean padded) {
    if (takeNull(source, target, mayBeNull) != 0) {
      put(target, 0);
      return this;
    }
    long word = wordOf(source);
    long spare = -word & (WORD - 1);
    long last = lastWordOf(word, spaceOf(word));
    stray |= (last & ~(-1L >>> (spare << 3))) | (padded ? 0 : spare);
    return moved(target, word, spaceOf(word));
  }

  /** A wide decimal takes its whole space even if it is null. */
  FieldCopy wide(int source, int target, boolean mayBeNull, int digits) {
    boolean isNull = takeNull(source, target, mayBeNull) != 0;
    long word = wordOf(source);
    long tail = lastWordOf(word, WIDE_SPACE);
    long head = lastWordOf(word, WORD);
    long length = word & SIZE_BITS;
    stray |= isNull ? length | head | tail : isAsWritten(head, tail, length, digits) ? 0 : 1;
    return moved(target, word, WIDE_SPACE);
  }

  /** Returns false, and leaves the cursor, if Spark's code must write these fields. */
  boolean finish(int firstTarget, List<SplicedField> fields) {
    if (stray != 0) {
      return false;
    }
    long bitmap = targetStart + (long) firstTarget / Long.SIZE * WORD;
    Platform.putLong(buffer, bitmap, Platform.getLong(buffer, bitmap) | nulls);
    long first = writer.cursor() - targetStart;
    if (moveOfAll == moveOfAny) {
      append(writer, row, first - moveOfAll, offset - first);
    } else if (offset > first) {
      appendEach(writer, row, sourceWords, fields);
    }
    return true;
  }

  private long takeNull(int source, int target, boolean mayBeNull) {
    long bitmap =
        source < Long.SIZE
            ? firstNulls
            : Platform.getLong(base, start + (long) source / Long.SIZE * WORD);
    long isNull = bitmap >>> source & 1;
    nulls |= isNull << target;
    stray |= mayBeNull ? 0 : isNull;
    return isNull;
  }

  private FieldCopy moved(int target, long word, long space) {
    long move = offset - (word >>> Integer.SIZE);
    moveOfAll &= move;
    moveOfAny |= move;
    put(target, offset << Integer.SIZE | (word & SIZE_BITS));
    offset += space;
    return this;
  }

  /** Nothing is read of a value that leaves its row. */
  private long lastWordOf(long word, long space) {
    long from = word >>> Integer.SIZE;
    if (from < WORD || from + space > size) {
      stray = 1;
      return 0;
    }
    return Platform.getLong(base, start + from + space - WORD);
  }

  private long wordOf(int source) {
    return Platform.getLong(base, sourceWords + (long) source * WORD);
  }

  private void put(int target, long word) {
    Platform.putLong(buffer, targetWords + (long) target * WORD, word);
  }

  private static long spaceOf(long word) {
    return ((word & SIZE_BITS) + WORD - 1) & -WORD;
  }

  /** The number is big-endian, and BigInteger gives it no byte that only repeats the sign. */
  private static boolean isAsWritten(long head, long tail, long size, int digits) {
    long first = Long.reverseBytes(head);
    long second = Long.reverseBytes(tail);
    if (size == 0 || size > WIDE_SPACE || (size > 1 && first >> 55 == first >> 63)) {
      return false;
    }
    long spareBits = (-size << 3) & (Long.SIZE - 1);
    long spare = (1L << spareBits) - 1;
    if (size <= WORD) {
      // No wide decimal has too few digits for a long.
      return ((first & spare) | second) == 0;
    }
    long low = (first << 1 << ~spareBits) | (second >>> spareBits);
    return (second & spare) == 0 && Decimals.fits(first >> spareBits, low, digits);
  }

  private static void appendEach(
      UnsafeRowWriter writer, UnsafeRow row, long words, List<SplicedField> fields) {
    for (SplicedField field : fields) {
      boolean wide = field.kind() == Kind.WIDE_DECIMAL;
      if (wide || !(field.kind().isFixed() || row.isNullAt(field.source()))) {
        long word = Platform.getLong(row.getBaseObject(), words + (long) field.source() * WORD);
        append(writer, row, word >>> Integer.SIZE, wide ? WIDE_SPACE : spaceOf(word));
      }
    }
  }

  private static void append(UnsafeRowWriter writer, UnsafeRow row, long from, long size) {
    writer.grow((int) size);
    Object base = row.getBaseObject();
    long source = row.getBaseOffset() + from;
    byte[] buffer = writer.getBuffer();
    long target = writer.cursor();
    if (size > MOST_BY_WORDS) {
      Platform.copyMemory(base, source, buffer, target, size);
    } else {
      for (long done = 0; done < size; done += WORD) {
        Platform.putLong(buffer, target + done, Platform.getLong(base, source + done));
      }
    }
    writer.increaseCursor((int) size);
  }
}
