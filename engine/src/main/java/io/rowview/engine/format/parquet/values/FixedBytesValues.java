package io.rowview.engine.format.parquet.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.bytes.BytesInput;

/**
 * Binaries of one length, and strings that are stored as the 16 bytes of the UUID that they spell.
 * Format version 1 gives them no dictionary.
 */
final class FixedBytesValues extends PageValues {
  private final int width;
  private final boolean uuids;
  private final BytesBounds bounds = new BytesBounds();

  /** The last value, where it lies in the page. */
  private final Column stored;

  FixedBytesValues(Shape shape, int width, Scratch scratch, Budget budget) {
    super(scratch, budget);
    this.width = width;
    this.uuids = shape.isString();
    this.stored = new Column(shape);
    stored.starts = new int[1];
    stored.lengths = new int[] {width};
  }

  @Override
  public void check(Column column, int position) {
    put(column, position, new byte[width], 0);
  }

  @Override
  void addBlock(Column column, int from, int to) {
    Column holder = column.dictionary == null ? column : column.dictionary;

    for (int i = from; i < to; i++) {
      int at = place(width);
      stored.bytes = plain.slab();
      stored.starts[0] = at;
      put(holder, holder == column ? i : column.ids[i], stored.bytes, at);
      bounds.widen(stored, 0, 1);
      handOn(at, width);
    }
    count += to - from;
  }

  @Override
  BytesInput encode() {
    return fixedWidthPage(width, false);
  }

  @Override
  List<?> bounds() {
    return bounds.asBinaries();
  }

  @Override
  public void startPage() {
    super.startPage();
    bounds.clear();
    stored.bytes = plain.slab();
  }

  private void put(Column column, int position, byte[] target, int at) {
    int start = column.starts[position];
    int length = column.lengths[position];
    if (uuids) {
      UUID uuid = UUID.fromString(new String(column.bytes, start, length, UTF_8));
      RawArrays.putLong(target, at, Long.reverseBytes(uuid.getMostSignificantBits()));
      RawArrays.putLong(target, at + Long.BYTES, Long.reverseBytes(uuid.getLeastSignificantBits()));
    } else if (length == width) {
      System.arraycopy(column.bytes, start, target, at, width);
    } else {
      // The very words of parquet-java's error.
      throw new IllegalArgumentException(
          "Fixed Binary size " + length + " does not match field type length " + width);
    }
  }
}
