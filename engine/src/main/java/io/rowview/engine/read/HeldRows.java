package io.rowview.engine.read;

import io.rowview.engine.column.RawArrays;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * The rows that a join or an {@code explode} has made of its current input row. Spark holds them
 * all before its writer sees the first. So if the stage fails within that input row, none is
 * written, and no error of the writer's can come before the stage's.
 */
public final class HeldRows {
  private static final int BUFFER_BYTES = 64 << 10;

  private final SelectedRows selected;
  private final UnsafeRow row;

  /** The first rows, each behind its length in a word. */
  private final byte[] buffer;

  /** Those that did not fit, copied as Spark copies all of them. */
  private List<UnsafeRow> further = new ArrayList<>();

  private int used;
  private int count;
  private int position;

  public HeldRows(SelectedRows selected, int fields) {
    this.selected = selected;
    this.row = new UnsafeRow(fields);
    this.buffer = new byte[selected.hasComputedFields() ? BUFFER_BYTES : 0];
  }

  /** As {@link SelectedRows#add}. */
  public void add(UnsafeRow partial, int itsPosition) {
    if (itsPosition != position) {
      release();
      position = itsPosition;
    }
    count++;
    if (!selected.hasComputedFields()) {
      return;
    }
    int length = partial.getSizeInBytes();
    if (further.isEmpty() && length <= BUFFER_BYTES - used - Long.BYTES) {
      RawArrays.putInt(buffer, used, length);
      partial.writeToMemory(buffer, (long) Platform.BYTE_ARRAY_OFFSET + used + Long.BYTES);
      used += Long.BYTES + length;
    } else {
      further.add(partial.copy());
    }
  }

  /** Writes all rows but those of the input row at which the stage has failed, if it has. */
  public void flush(int failedAt) {
    boolean spoilt = count > 0 && position == failedAt;
    if (!spoilt) {
      release();
    }
    clear();
    selected.flush();
    if (spoilt) {
      selected.readWithoutWriting(position);
    }
  }

  private void release() {
    try {
      for (int i = 0, at = 0; i < count - further.size(); i++) {
        if (at < used) {
          int length = RawArrays.getInt(buffer, at);
          row.pointTo(buffer, (long) Platform.BYTE_ARRAY_OFFSET + at + Long.BYTES, length);
          at += Long.BYTES + length;
        }
        selected.add(row, position);
      }
      for (int i = 0; i < further.size(); i++) {
        selected.add(further.get(i), position);
      }
    } finally {
      clear();
    }
  }

  private void clear() {
    count = 0;
    used = 0;
    if (!further.isEmpty()) {
      further = new ArrayList<>();
    }
  }
}
