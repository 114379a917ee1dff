package io.rowview.source;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.column.Memory;
import io.rowview.column.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Gathers rows into chunks that fit the processor's cache, and hands each on as columns. */
public final class RowGatherer {
  private static final int MAX_ROWS = 2048;
  private static final int MIN_CHUNK_BYTES = 128 << 10;
  private static final int MAX_CHUNK_BYTES = 2 << 20;
  private static final int BYTES_PER_LEAF = 1 << 10;

  /** Readers load whole words, and short values are copied four words at a time. */
  private static final int PADDING = 32;

  private final ColumnSink sink;
  private final int[] ordinals;
  private final UnsafeReader unsafeReader;
  private final Column[] appended;
  private final GetterReader getterReader = GetterReader.forRows();
  private final int firstRowAt;
  private final int chunkEnd;

  private byte[] buffer = {};
  private int[] rowStarts = {};
  private int used;
  private int unsafeRows;
  private int appendedRows;

  public RowGatherer(Shape row, ColumnSink sink) {
    this(row, IntStream.range(0, row.children().size()).toArray(), sink);
  }

  /** Gathers only the fields at these ordinals, in this order. */
  public RowGatherer(Shape row, int[] ordinals, ColumnSink sink) {
    this.sink = sink;
    this.ordinals = ordinals.clone();
    this.unsafeReader = new UnsafeReader(row, this.ordinals);
    this.appended =
        Arrays.stream(ordinals).mapToObj(i -> new Column(row.child(i))).toArray(Column[]::new);
    this.firstRowAt = UnsafeReader.zerosNeeded(row);
    this.used = firstRowAt;
    long wanted = Math.max(MIN_CHUNK_BYTES, (long) row.leafCount() * BYTES_PER_LEAF);
    this.chunkEnd = firstRowAt + (int) Math.min(MAX_CHUNK_BYTES, wanted);
  }

  /** Copies a row, which the caller may then reuse. */
  public void add(InternalRow row) {
    if (row instanceof UnsafeRow unsafe) {
      add(unsafe.getBaseObject(), unsafe.getBaseOffset(), unsafe.getSizeInBytes());
    } else {
      addByGetters(row);
    }
  }

  /** Hands on the rows gathered so far. If the sink throws, they are dropped. */
  public void flush() {
    if (unsafeRows > 0) {
      int rows = unsafeRows;
      unsafeRows = 0;
      used = firstRowAt;
      sink.write(unsafeReader.read(buffer, rowStarts, rows), 0, rows);
    } else if (appendedRows > 0) {
      int rows = appendedRows;
      appendedRows = 0;
      sink.write(appended, 0, rows);
    }
  }

  /** Whether a huge row has left buffers that are too large to keep for another file. */
  public boolean isBloated() {
    return buffer.length > 4L * chunkEnd;
  }

  private void add(Object base, long offset, int length) {
    if (appendedRows > 0) {
      flush();
    }
    int start = used;
    int end = Math.addExact(start, length);
    if (end > buffer.length - PADDING || unsafeRows == rowStarts.length) {
      buffer = Memory.atLeast(buffer, Math.addExact(end, PADDING));
      rowStarts = Memory.atLeast(rowStarts, unsafeRows + 1);
    }
    Platform.copyMemory(base, offset, buffer, (long) Platform.BYTE_ARRAY_OFFSET + start, length);
    rowStarts[unsafeRows++] = start;
    used = end;
    if (end >= chunkEnd || unsafeRows == MAX_ROWS) {
      flush();
    }
  }

  private void addByGetters(InternalRow row) {
    if (appendedRows == 0) {
      flush();
      getterReader.resetWeight();
      for (Column column : appended) {
        column.clear();
      }
    }
    for (int i = 0; i < ordinals.length; i++) {
      getterReader.append(appended[i], row, ordinals[i]);
    }
    if (++appendedRows == MAX_ROWS || getterReader.weight() >= chunkEnd) {
      flush();
    }
  }
}
