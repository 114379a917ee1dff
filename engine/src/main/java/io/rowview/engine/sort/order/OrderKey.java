package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One key of a sort. Each value is read as a series of words, which compare as signed longs just as
 * Spark compares the values. Most kinds need one word.
 *
 * @param cut present if the column may hold only the start of a value
 */
public record OrderKey(
    int ordinal, Kind kind, boolean descending, boolean nullsFirst, @Nullable CutKey cut) {
  /** A word of a string ends in the number of bytes that are left, up to one more than these. */
  static final int BYTES_PER_WORD = 7;

  int compare(Column[] one, int oneRow, Column[] other, int otherRow) {
    Column left = one[ordinal];
    Column right = other[ordinal];
    if (left.isNull(oneRow) || right.isNull(otherRow)) {
      return Long.compare(nullWord(left, oneRow), nullWord(right, otherRow));
    }
    if (cut != null) {
      cut.completeIfTied(one, oneRow, other, otherRow);
    }
    if (kind == Kind.BYTES) {
      return descending
          ? compareBytes(right, otherRow, left, oneRow)
          : compareBytes(left, oneRow, right, otherRow);
    }
    int order = Long.compare(word(left, oneRow, 0), word(right, otherRow, 0));
    return order == 0 && kind == Kind.WIDE_DECIMAL
        ? Long.compare(word(left, oneRow, 1), word(right, otherRow, 1))
        : order;
  }

  /** The word that sets nulls apart, and comes before those of the value. */
  long nullWord(Column column, int row) {
    return column.isNull(row) == nullsFirst ? 0 : 1;
  }

  /** Never contradicts the order, but may be the same for rows that differ. */
  long roughWord(Column column, int row) {
    if (column.isNull(row)) {
      return nullsFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return word(column, row, 0);
  }

  /** The value must not be null. */
  long word(Column column, int row, int depth) {
    Column dictionary = column.dictionary;
    long ascending =
        dictionary == null
            ? ascendingWord(column, row, depth)
            : ascendingWord(dictionary, column.ids[row], depth);
    return descending ? ~ascending : ascending;
  }

  /** Whether values that agree up to this word have another. */
  boolean goesOnAfter(long word, int depth) {
    return kind == Kind.BYTES
        ? (byte) (descending ? ~word : word) > BYTES_PER_WORD
        : kind == Kind.WIDE_DECIMAL && depth == 0;
  }

  private long ascendingWord(Column holder, int at, int depth) {
    return switch (kind) {
      case FLOAT -> wordOf(Float.intBitsToFloat((int) holder.values[at]));
      case DOUBLE -> wordOf(Double.longBitsToDouble(holder.values[at]));
      case WIDE_DECIMAL -> depth == 0 ? holder.highs[at] : holder.values[at] ^ Long.MIN_VALUE;
      case BYTES -> {
        int skipped = depth * BYTES_PER_WORD;
        int left = holder.lengths[at] - skipped;
        long head =
            RawArrays.head(
                holder.bytes, holder.starts[at] + skipped, Math.min(left, BYTES_PER_WORD));
        yield (Long.reverseBytes(head) | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
      }
      default -> holder.values[at];
    };
  }

  /** To Spark the two zeros are equal, and so are all NaNs, which are greatest. */
  private static long wordOf(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ (bits >> 63 >>> 1);
  }

  private static int compareBytes(Column left, int leftRow, Column right, int rightRow) {
    Column one = left.dictionary == null ? left : left.dictionary;
    Column other = right.dictionary == null ? right : right.dictionary;
    int at = one == left ? leftRow : left.ids[leftRow];
    int otherAt = other == right ? rightRow : right.ids[rightRow];
    return Arrays.compareUnsigned(
        one.bytes,
        one.starts[at],
        one.starts[at] + one.lengths[at],
        other.bytes,
        other.starts[otherAt],
        other.starts[otherAt] + other.lengths[otherAt]);
  }
}
