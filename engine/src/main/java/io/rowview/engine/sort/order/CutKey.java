package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A computed string or binary, of which a sort stores only the start. Spark stores no computed key
 * either, but computes it again whenever two prefixes tie. The key has two columns: its bytes, and
 * after them the number of bytes that were cut off.
 */
public final class CutKey {
  /** The {@linkplain OrderKey#word words} that can be read from a value that is cut. */
  static final int WORDS = 2;

  /** One byte more shows that the value goes on. */
  public static final int KEPT_BYTES = WORDS * OrderKey.BYTES_PER_WORD + 1;

  private final int ordinal;
  private final Function<InternalRow, UTF8String> compute;
  private final RowView view = new RowView();

  public CutKey(int ordinal, Function<InternalRow, UTF8String> compute) {
    this.ordinal = ordinal;
    this.compute = compute;
  }

  int missingOrdinal() {
    return ordinal + 1;
  }

  long missingBytes(Column[] columns, int row) {
    return columns[missingOrdinal()].values[row];
  }

  /** Puts the whole value in its place. The column must be one that is filled by appending. */
  void complete(Column[] columns, int row) {
    Column column = columns[ordinal];
    if (column.lengths[row] == KEPT_BYTES && missingBytes(columns, row) > 0) {
      UTF8String whole = compute.apply(view.at(columns, row));
      int start = column.claimBytes(whole.numBytes());
      whole.writeToMemory(column.bytes, (long) Platform.BYTE_ARRAY_OFFSET + start);
      column.starts[row] = start;
      column.lengths[row] = whole.numBytes();
    }
  }

  /** Completes both values, unless their starts tell them apart. Neither may be null. */
  void completeIfTied(Column[] one, int oneRow, Column[] other, int otherRow) {
    Column left = one[ordinal];
    Column right = other[ordinal];
    int at = left.starts[oneRow];
    int otherAt = right.starts[otherRow];
    if (Math.min(left.lengths[oneRow], right.lengths[otherRow]) >= KEPT_BYTES
        && Arrays.equals(
            left.bytes, at, at + KEPT_BYTES, right.bytes, otherAt, otherAt + KEPT_BYTES)) {
      complete(one, oneRow);
      complete(other, otherRow);
    }
  }

  /** Undoes {@link #complete}, and frees the bytes if they were the column's last. */
  void cutAgain(Column[] columns, int row) {
    Column column = columns[ordinal];
    if (missingBytes(columns, row) > 0) {
      if (column.starts[row] + column.lengths[row] == column.byteCount) {
        column.byteCount = column.starts[row] + KEPT_BYTES;
      }
      column.lengths[row] = KEPT_BYTES;
    }
  }
}
