package io.rowview.engine.spill.segment;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.util.Arrays;
import java.util.OptionalLong;

/** Joins segments into columns of a useful length, and hands them on. See {@link SegmentFormat}. */
public final class SegmentReader implements AutoCloseable {
  /** A buffer must go on for this many bytes behind a segment, since whole words are loaded. */
  public static final int PADDING = Long.BYTES;

  private static final int ENOUGH_ROWS = 2048;
  private static final int ENOUGH_BYTES = 256 << 10;

  private final SegmentFormat format;
  private final ColumnSink sink;
  private final Budget budget;
  private Column row;
  private int rows;
  private long bytes;
  private int epoch;
  private long positions;
  private OptionalLong enoughWeight = OptionalLong.empty();

  private byte[] in = {};
  private int at;
  private int node;

  public SegmentReader(SegmentFormat format, ColumnSink sink) {
    this.format = format;
    this.sink = sink;
    this.budget = format.budget.part();
    this.row = new Column(format.row);
  }

  /** From now on, columns are handed on once they have this {@link #weight}. */
  public void joinUpTo(long weight) {
    enoughWeight = OptionalLong.of(weight);
  }

  /** The rows that have not been handed on yet. */
  public Column[] columns() {
    return row.children;
  }

  public int rows() {
    return rows;
  }

  public long weight() {
    return SegmentFormat.weightOf(bytes, positions);
  }

  public void read(byte[] buffer, int start) {
    int count = SegmentFormat.rowsOf(buffer, start);
    int itsEpoch = RawArrays.getInt(buffer, start + Integer.BYTES);
    if (itsEpoch != epoch) {
      flush();
      epoch = itsEpoch;
    }
    if (rows == 0) {
      row.clear();
    }
    in = buffer;
    at = start + SegmentFormat.HEADER;
    node = 0;
    appendAll(row.children, count);
    rows += count;
    bytes += at - start;
    if (enoughWeight.isPresent()
        ? weight() >= enoughWeight.getAsLong()
        : rows >= ENOUGH_ROWS || bytes >= ENOUGH_BYTES) {
      flush();
    }
  }

  /** The columns that it hands on stay as they are until the next segment is read. */
  public void flush() {
    if (rows > 0) {
      sink.write(row.children, 0, rows);
      rows = 0;
      bytes = 0;
      positions = 0;
      if (!budget.mayKeep(row.retainedBytes())) {
        row = new Column(format.row);
      }
    }
  }

  /** Gives back the budget. Rows that have not been flushed are dropped. */
  @Override
  public void close() {
    budget.close();
  }

  private void appendAll(Column[] siblings, int count) {
    for (Column column : siblings) {
      append(column, count);
    }
  }

  /** Its own node has just been read. */
  private void appendChildren(Column parent, int count) {
    if (count == 0) {
      node = format.subtreeEnds.get(node - 1);
    } else {
      appendAll(parent.children, count);
    }
  }

  /** Returns how many of these structs are not null. */
  private static int placeFields(Column struct, int first, int count) {
    int base = struct.children.length == 0 ? 0 : struct.children[0].size;
    int next = base;
    for (int i = first; i < first + count; i++) {
      struct.starts[i] = next;
      next += struct.hasNulls ? 1 - struct.nulls[i] : 1;
    }
    struct.sparse = struct.hasNulls;
    return next - base;
  }

  private void append(Column column, int count) {
    int first = column.size;
    column.size = first + count;
    positions += count;
    column.reserve(column.size);
    int flags = in[at++];
    appendNulls(column, first, count, (flags & SegmentFormat.HAS_NULLS) != 0);
    SharedDictionary dictionary = format.dictionaries.get(node++);
    if ((flags & SegmentFormat.HAS_IDS) != 0) {
      column.dictionary = dictionary.entries();
      appendIds(column, first, count);
      return;
    }
    Kind kind = column.shape.kind();
    switch (kind) {
      case NULL -> {}
      case STRUCT, VARIANT -> appendChildren(column, placeFields(column, first, count));
      case LIST, MAP ->
          appendChildren(column, appendRanges(column, first, count, column.children[0].size));
      case BYTES -> {
        int total = appendRanges(column, first, count, column.byteCount);
        int start = column.claimBytes(total);
        System.arraycopy(in, at, column.bytes, start, total);
        at += total;
      }
      case WIDE_DECIMAL -> {
        appendFixed(column.values, first, count, Long.BYTES);
        appendFixed(column.highs, first, count, Long.BYTES);
      }
      default -> appendFixed(column.values, first, count, kind.width());
    }
  }

  private void appendNulls(Column column, int first, int count, boolean hasNulls) {
    if (hasNulls) {
      if (!column.hasNulls) {
        Arrays.fill(column.nulls, 0, first, (byte) 0);
        column.hasNulls = true;
      }
      System.arraycopy(in, at, column.nulls, first, count);
      at += count;
    } else if (column.hasNulls) {
      Arrays.fill(column.nulls, first, first + count, (byte) 0);
    }
  }

  private void appendIds(Column column, int first, int count) {
    column.ids = RawArrays.atLeast(column.ids, first + count);
    int[] ids = column.ids;
    byte[] buffer = in;
    int start = at;
    for (int i = 0; i < count; i++) {
      ids[first + i] = (char) RawArrays.getShort(buffer, start + 2 * i);
    }
    at += 2 * count;
  }

  private void appendFixed(long[] values, int first, int count, int width) {
    byte[] buffer = in;
    int start = at;
    int spare = Long.SIZE - width * Byte.SIZE;
    for (int i = 0; i < count; i++) {
      values[first + i] = RawArrays.getLong(buffer, start + i * width) << spare >> spare;
    }
    at += width * count;
  }

  /** Returns the sum of the lengths. */
  private int appendRanges(Column column, int first, int count, int base) {
    byte[] buffer = in;
    int start = at;
    int next = base;
    for (int i = 0; i < count; i++) {
      int length = RawArrays.getInt(buffer, start + 4 * i);
      column.starts[first + i] = next;
      column.lengths[first + i] = length;
      next += length;
    }
    at += 4 * count;
    return next - base;
  }
}
