package io.rowview.engine.shuffle;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Writes single values of columns in Spark's unsafe format, into bytes that are all zero.
 *
 * <p>A row or a struct is a null bitmap in whole words, a word for each field, then the values of
 * variable length. An array is its length in a word, a null bitmap, its elements at their own
 * width, then such values. Each of those is padded to whole words, and its slot holds its offset
 * from the start of the row or array above its size. A wide decimal that is a field always takes
 * two words, even if it is null.
 */
final class UnsafeValues {
  static final int WORD = Long.BYTES;

  private static final int WIDE_FIELD = 2 * WORD;

  private UnsafeValues() {}

  static long padded(long size) {
    return (size + WORD - 1) & -WORD;
  }

  static long pointer(int offset, int size) {
    return (long) offset << Integer.SIZE | size;
  }

  /** Columns extend a narrow value's sign, and a slot does not. */
  static long maskOf(Kind fixed) {
    return -1L >>> (Long.SIZE - fixed.width() * Byte.SIZE);
  }

  static long fixed(Column column, int position) {
    Column dictionary = column.dictionary;
    return dictionary == null ? column.values[position] : dictionary.values[column.ids[position]];
  }

  static void setBit(byte[] target, int bitmap, int index) {
    target[bitmap + (index >>> 3)] |= (byte) (1 << (index & 7));
  }

  /** Short values are the usual ones, and for those a few words are quicker than a call. */
  static void putBytes(byte[] source, int start, int length, byte[] target, int at) {
    if (length > RawArrays.SHORT_COPY) {
      System.arraycopy(source, start, target, at, length);
    } else if (length > 0) {
      int last = (length - 1) & -WORD;
      if (last > 0) {
        // A word may be copied twice, which costs less than a loop whose end comes at random.
        int second = Math.min(WORD, last - WORD);
        RawArrays.putLong(target, at, RawArrays.getLong(source, start));
        RawArrays.putLong(target, at + second, RawArrays.getLong(source, start + second));
        RawArrays.putLong(target, at + last - WORD, RawArrays.getLong(source, start + last - WORD));
      }
      RawArrays.putLong(target, at + last, RawArrays.head(source, start + last, length - last));
    }
  }

  /** What a field takes beyond its slot. */
  static long spaceOfField(Column column, int position) {
    return column.shape.kind() == Kind.WIDE_DECIMAL ? WIDE_FIELD : spaceOf(column, position);
  }

  /**
   * Writes a field of the row or struct that begins at {@code base}, and returns the new cursor.
   *
   * @param slot the offset of its word
   */
  static int putField(
      Column column, int position, byte[] target, int base, int ordinal, int slot, int cursor) {
    Kind kind = column.shape.kind();
    if (isNull(column, position)) {
      setBit(target, base, ordinal);
      if (kind != Kind.WIDE_DECIMAL) {
        return cursor;
      }
      RawArrays.putLong(target, base + slot, pointer(cursor - base, 0));
      return cursor + WIDE_FIELD;
    }
    if (kind.isFixed()) {
      RawArrays.putLong(target, base + slot, fixed(column, position) & maskOf(kind));
      return cursor;
    }
    int size = put(column, position, target, cursor);
    RawArrays.putLong(target, base + slot, pointer(cursor - base, size));
    return cursor + (kind == Kind.WIDE_DECIMAL ? WIDE_FIELD : (int) padded(size));
  }

  private static boolean isNull(Column column, int position) {
    return column.shape.kind() == Kind.NULL || column.isNull(position);
  }

  private static long spaceOf(Column column, int position) {
    if (column.isNull(position)) {
      return 0;
    }
    Column[] children = column.children;
    return switch (column.shape.kind()) {
      case WIDE_DECIMAL -> padded(lengthOfWide(column, position));
      case BYTES -> padded(lengthOf(column, position));
      case VARIANT -> {
        int at = column.fieldsAt(position);
        yield padded((long) Integer.BYTES + lengthOf(children[0], at) + lengthOf(children[1], at));
      }
      case STRUCT -> {
        long space =
            UnsafeRow.calculateBitSetWidthInBytes(children.length) + (long) WORD * children.length;
        for (Column field : children) {
          space += spaceOfField(field, column.fieldsAt(position));
        }
        yield space;
      }
      case LIST -> spaceOfArray(column, position, children[0]);
      case MAP ->
          WORD
              + spaceOfArray(column, position, children[0])
              + spaceOfArray(column, position, children[1]);
      default -> 0;
    };
  }

  private static long spaceOfArray(Column ranges, int position, Column elements) {
    int count = ranges.lengths[position];
    Kind kind = elements.shape.kind();
    long space =
        WORD + UnsafeRow.calculateBitSetWidthInBytes(count) + padded((long) count * kind.width());
    for (int i = 0; i < count && !kind.isFixed(); i++) {
      space += spaceOf(elements, ranges.starts[position] + i);
    }
    return space;
  }

  /** Writes a value of variable length, and returns the size that its slot states. */
  private static int put(Column column, int position, byte[] target, int at) {
    Column[] children = column.children;
    return switch (column.shape.kind()) {
      case WIDE_DECIMAL -> putWide(column, position, target, at);
      case BYTES -> putBytes(column, position, target, at);
      case VARIANT -> putVariant(children, column.fieldsAt(position), target, at);
      case STRUCT -> putStruct(children, column.fieldsAt(position), target, at);
      case LIST -> putArray(column, position, children[0], target, at);
      case MAP -> {
        int keys = putArray(column, position, children[0], target, at + WORD);
        RawArrays.putLong(target, at, keys);
        yield WORD + keys + putArray(column, position, children[1], target, at + WORD + keys);
      }
      default -> throw new IllegalArgumentException(column.shape.kind() + " has a fixed width");
    };
  }

  private static int putStruct(Column[] fields, int position, byte[] target, int base) {
    int slot = UnsafeRow.calculateBitSetWidthInBytes(fields.length);
    int cursor = base + slot + WORD * fields.length;
    for (int i = 0; i < fields.length; i++, slot += WORD) {
      cursor = putField(fields[i], position, target, base, i, slot, cursor);
    }
    return cursor - base;
  }

  private static int putArray(
      Column ranges, int position, Column elements, byte[] target, int base) {
    int count = ranges.lengths[position];
    int first = ranges.starts[position];
    Kind kind = elements.shape.kind();
    int width = kind.width();
    int slot = base + WORD + UnsafeRow.calculateBitSetWidthInBytes(count);
    int cursor = slot + (int) padded((long) count * width);
    RawArrays.putLong(target, base, count);
    for (int i = 0; i < count; i++, slot += width) {
      if (isNull(elements, first + i)) {
        setBit(target, base + WORD, i);
      } else if (kind.isFixed()) {
        putElement(fixed(elements, first + i), width, target, slot);
      } else {
        int size = put(elements, first + i, target, cursor);
        RawArrays.putLong(target, slot, pointer(cursor - base, size));
        cursor += (int) padded(size);
      }
    }
    return cursor - base;
  }

  private static void putElement(long value, int width, byte[] target, int at) {
    switch (width) {
      case Byte.BYTES -> target[at] = (byte) value;
      case Short.BYTES -> RawArrays.putShort(target, at, (short) value);
      case Integer.BYTES -> RawArrays.putInt(target, at, (int) value);
      default -> RawArrays.putLong(target, at, value);
    }
  }

  private static int putBytes(Column column, int position, byte[] target, int at) {
    Column holder = column.dictionary == null ? column : column.dictionary;
    int entry = holder == column ? position : column.ids[position];
    putBytes(holder.bytes, holder.starts[entry], holder.lengths[entry], target, at);
    return holder.lengths[entry];
  }

  /** A variant is the size of its value in an int, the value, then the metadata. */
  private static int putVariant(Column[] parts, int position, byte[] target, int at) {
    RawArrays.putInt(target, at, lengthOf(parts[0], position));
    int size = Integer.BYTES;
    for (Column part : parts) {
      Column holder = part.dictionary == null ? part : part.dictionary;
      int entry = holder == part ? position : part.ids[position];
      System.arraycopy(
          holder.bytes, holder.starts[entry], target, at + size, holder.lengths[entry]);
      size += holder.lengths[entry];
    }
    return size;
  }

  /** Big-endian two's complement, in as few bytes as hold the sign. */
  private static int putWide(Column column, int position, byte[] target, int at) {
    int length = lengthOfWide(column, position);
    for (int i = 0; i < length; i++) {
      long half = i < WORD ? column.values[position] : column.highs[position];
      target[at + length - 1 - i] = (byte) (half >> (i % WORD * Byte.SIZE));
    }
    return length;
  }

  private static int lengthOfWide(Column column, int position) {
    long sign = column.highs[position] >> (Long.SIZE - 1);
    long high = column.highs[position] ^ sign;
    int bits =
        high != 0
            ? 2 * Long.SIZE - Long.numberOfLeadingZeros(high)
            : Long.SIZE - Long.numberOfLeadingZeros(column.values[position] ^ sign);
    return bits / Byte.SIZE + 1;
  }

  private static int lengthOf(Column bytes, int position) {
    Column dictionary = bytes.dictionary;
    return dictionary == null ? bytes.lengths[position] : dictionary.lengths[bytes.ids[position]];
  }
}
