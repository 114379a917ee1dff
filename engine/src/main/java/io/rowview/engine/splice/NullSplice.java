package io.rowview.engine.splice;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;

/** Writes adjacent fields as nulls, such as the missing side of an outer join. It reads no row. */
public final class NullSplice implements BiPredicate<UnsafeRowWriter, InternalRow> {
  private final int first;
  private final int count;
  private final int bitmapToFirst;
  private final long[] bitmap;
  private final int[] wide;

  /** The fields become those from {@code first} on, in a row of {@code width}. */
  public NullSplice(List<SplicedField> fields, int first, int width) {
    this.first = first;
    count = fields.size();
    bitmapToFirst = UnsafeRow.calculateBitSetWidthInBytes(width) + first * Long.BYTES;
    BitSet nulls = new BitSet();
    nulls.set(first, first + count);
    bitmap = nulls.toLongArray();
    wide =
        IntStream.range(0, count).filter(i -> fields.get(i).kind() == Kind.WIDE_DECIMAL).toArray();
  }

  @Override
  public boolean test(UnsafeRowWriter writer, InternalRow unused) {
    byte[] target = writer.getBuffer();
    int at = (int) writer.getFieldOffset(first) - Platform.BYTE_ARRAY_OFFSET;
    RawArrays.clear(target, at, at + count * Long.BYTES);
    for (int i = 0, word = at - bitmapToFirst; i < bitmap.length; i++, word += Long.BYTES) {
      RawArrays.putLong(target, word, RawArrays.getLong(target, word) | bitmap[i]);
    }
    for (int i : wide) {
      writer.write(first + i, (Decimal) null, DecimalType.MAX_PRECISION(), 0);
    }
    return true;
  }
}
