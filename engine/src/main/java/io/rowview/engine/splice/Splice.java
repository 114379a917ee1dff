package io.rowview.engine.splice;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.Platform;

/**
 * Writes adjacent fields of a row that Spark is building, with the bytes that Spark's own code
 * would give them. That code makes an object of each value, and copies each by itself. This copies
 * the fields' words, and all values of variable length that lie together at once.
 *
 * <p>A copy has Spark's bytes only if the source is as Spark's writer leaves a row, with zeros
 * wherever there is no value. Any other source is left to Spark's code.
 */
public final class Splice implements BiPredicate<UnsafeRowWriter, InternalRow> {
  private static final int WORD = Long.BYTES;
  private static final int WIDE_SPACE = 2 * WORD;

  private final int first;
  private final int bitmapToFirst;
  private final int[] sources;
  private final boolean adjacent;
  private final int lastSource;
  private final long[] sourceBitmap;

  /** The places of the fields that fill less than their word, and the bits that must be 0 there. */
  private final int[] narrow;

  private final long[] spareBits;
  private final long[] spareBitsOfNull;
  private final int[] mayBeNull;
  private final Value[] values;

  /**
   * A field of variable length.
   *
   * @param slot how many bytes its word lies behind the first field's
   * @param oddSizes the bits of its size that must be 0: Spark pads only strings and binaries
   * @param wideDigits the precision of a wide decimal; else 0
   */
  private record Value(int slot, int source, int oddSizes, int wideDigits) {
    static Value of(SplicedField field, int place) {
      boolean padded = field.kind() == Kind.BYTES || isWide(field);
      return new Value(
          place * WORD,
          field.source(),
          padded ? 0 : WORD - 1,
          isWide(field) ? field.precision() : 0);
    }
  }

  /** The fields become those from {@code first} on, in a row of {@code width}. */
  public Splice(List<SplicedField> fields, int first, int width) {
    this.first = first;
    bitmapToFirst = UnsafeRow.calculateBitSetWidthInBytes(width) + first * WORD;
    sources = fields.stream().mapToInt(SplicedField::source).toArray();
    adjacent = IntStream.range(0, sources.length).allMatch(i -> sources[i] == sources[0] + i);
    BitSet used = new BitSet();
    Arrays.stream(sources).forEach(used::set);
    lastSource = used.length() - 1;
    sourceBitmap = used.toLongArray();
    narrow =
        IntStream.range(0, fields.size())
            .filter(i -> fields.get(i).kind().width() < WORD)
            .toArray();
    spareBits = Arrays.stream(narrow).mapToLong(i -> spareBitsOf(fields.get(i).kind())).toArray();
    // A null wide decimal keeps its offset.
    spareBitsOfNull =
        fields.stream().mapToLong(field -> isWide(field) ? 0xFFFFFFFFL : -1L).toArray();
    mayBeNull = fields.stream().mapToInt(field -> field.mayBeNull() ? 1 : 0).toArray();
    values =
        IntStream.range(0, fields.size())
            .filter(i -> !fields.get(i).kind().isFixed())
            .mapToObj(i -> Value.of(fields.get(i), i))
            .toArray(Value[]::new);
  }

  /**
   * Returns false if Spark's code must write these fields, and then leaves the writer fit for that.
   * Bytes are copied first and checked in the writer's array, which is far quicker to read than a
   * row that may lie anywhere.
   */
  @Override
  public boolean test(UnsafeRowWriter writer, InternalRow source) {
    if (!(source instanceof UnsafeRow row) || lastSource >= row.numFields()) {
      return false;
    }
    int cursor = writer.cursor();
    int at = (int) writer.getFieldOffset(first) - Platform.BYTE_ARRAY_OFFSET;
    boolean done =
        copyWords(row, writer.getBuffer(), at)
            && (!hasNulls(row) || copyNulls(row, writer.getBuffer(), at))
            && copyValues(row, writer, at);
    if (!done) {
      writer.increaseCursor(cursor - writer.cursor());
    }
    return done;
  }

  private boolean copyWords(UnsafeRow row, byte[] target, int at) {
    Object base = row.getBaseObject();
    long words = row.getBaseOffset() + UnsafeRow.calculateBitSetWidthInBytes(row.numFields());
    int[] ordinals = sources;
    if (adjacent) {
      Objects.checkFromIndexSize(at, ordinals.length * WORD, target.length);
      Platform.copyMemory(
          base,
          words + (long) ordinals[0] * WORD,
          target,
          (long) Platform.BYTE_ARRAY_OFFSET + at,
          (long) ordinals.length * WORD);
    } else {
      for (int i = 0; i < ordinals.length; i++) {
        RawArrays.putLong(
            target, at + i * WORD, Platform.getLong(base, words + (long) ordinals[i] * WORD));
      }
    }
    long stray = 0;
    for (int i = 0; i < narrow.length; i++) {
      stray |= RawArrays.getLong(target, at + narrow[i] * WORD) & spareBits[i];
    }
    return stray == 0;
  }

  private boolean hasNulls(UnsafeRow row) {
    long nulls = 0;
    for (int i = 0; i < sourceBitmap.length; i++) {
      nulls |= nullsOf(row, i) & sourceBitmap[i];
    }
    return nulls != 0;
  }

  /** Nulls come at random, so it does not branch on them. */
  private boolean copyNulls(UnsafeRow row, byte[] target, int at) {
    long stray = 0;
    for (int i = 0; i < sources.length; ) {
      int sourceWord = sources[i] / Long.SIZE;
      int targetWord = (first + i) / Long.SIZE;
      long nulls = nullsOf(row, sourceWord);
      long moved = 0;
      do {
        long isNull = nulls >>> sources[i] & 1;
        stray |=
            (RawArrays.getLong(target, at + i * WORD) & spareBitsOfNull[i] & -isNull)
                | (isNull & ~mayBeNull[i]);
        moved |= (isNull & mayBeNull[i]) << (first + i);
        i++;
      } while (i < sources.length
          && sources[i] >>> 6 == sourceWord
          && (first + i) >>> 6 == targetWord);
      int place = at - bitmapToFirst + targetWord * WORD;
      RawArrays.putLong(target, place, RawArrays.getLong(target, place) | moved);
    }
    return stray == 0;
  }

  private boolean copyValues(UnsafeRow row, UnsafeRowWriter writer, int at) {
    for (int next = 0; next < values.length; ) {
      byte[] target = writer.getBuffer();
      int begun = next;
      long from = -1;
      long to = -1;
      for (; next < values.length; next++) {
        long word = RawArrays.getLong(target, at + values[next].slot);
        long offset = word >>> Integer.SIZE;
        if (word != 0) {
          if (from >= 0 && offset != to) {
            break;
          }
          from = from < 0 ? offset : from;
          to =
              offset
                  + (values[next].wideDigits > 0
                      ? WIDE_SPACE
                      : ((word & 0xFFFFFFFFL) + WORD - 1) & -WORD);
        }
      }
      if (from == 0 || to > row.getSizeInBytes()) {
        return false;
      }
      int size = (int) (to - from);
      writer.grow(size);
      int cursor = writer.cursor();
      Platform.copyMemory(
          row.getBaseObject(), row.getBaseOffset() + from, writer.getBuffer(), cursor, size);
      writer.increaseCursor(size);
      if (!settle(
          row,
          begun,
          next,
          writer.getBuffer(),
          at,
          cursor - Platform.BYTE_ARRAY_OFFSET - (int) from)) {
        return false;
      }
    }
    return true;
  }

  /** Checks values that have been copied, and makes their words point at the copies. */
  private boolean settle(
      UnsafeRow row, int begun, int end, byte[] target, int at, int offsetToPlace) {
    long shift = (long) (offsetToPlace - (at - bitmapToFirst)) << Integer.SIZE;
    long stray = 0;
    for (int i = begun; i < end; i++) {
      Value value = values[i];
      long word = RawArrays.getLong(target, at + value.slot);
      int place = (int) (word >>> Integer.SIZE) + offsetToPlace;
      int size = (int) word;
      if (word == 0) {
        stray |= value.wideDigits == 0 && row.isNullAt(value.source) ? 0 : 1;
      } else if (value.wideDigits > 0 && !isWideAsWritten(value, row, target, place, size)) {
        return false;
      } else {
        // Two shifts, since Java takes a shift by 64 as one by 0.
        long last = RawArrays.getLong(target, place + ((size - 1) & -WORD));
        stray |=
            (last >>> Byte.SIZE >>> (((size - 1) & (WORD - 1)) << 3)) | (size & value.oddSizes);
        RawArrays.putLong(target, at + value.slot, word + shift);
      }
    }
    return stray == 0;
  }

  private static boolean isWideAsWritten(
      Value value, UnsafeRow row, byte[] target, int place, int size) {
    long head = RawArrays.getLong(target, place);
    if (size < 0
        || size > WIDE_SPACE
        || (size <= WORD && RawArrays.getLong(target, place + WORD) != 0)) {
      return false;
    }
    // BigInteger gives no byte that only repeats the sign.
    int leading = Short.reverseBytes((short) head);
    return size == 0
        ? head == 0 && row.isNullAt(value.source)
        : (size == 1 || leading != (byte) leading)
            && Decimals.fitsWide(target, place, size, value.wideDigits);
  }

  private static long nullsOf(UnsafeRow row, int word) {
    return Platform.getLong(row.getBaseObject(), row.getBaseOffset() + (long) word * WORD);
  }

  private static long spareBitsOf(Kind kind) {
    return -1L << (kind == Kind.BOOLEAN ? 1 : kind.width() * Byte.SIZE);
  }

  private static boolean isWide(SplicedField field) {
    return field.kind() == Kind.WIDE_DECIMAL;
  }
}
