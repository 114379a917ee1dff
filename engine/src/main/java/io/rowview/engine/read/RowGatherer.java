package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.PrunedRow;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into chunks that fit the processor's cache, and hands each on as columns. A row that
 * is larger than a chunk is not copied: it is handed on as a row.
 */
public final class RowGatherer {
  private static final int MAX_ROWS = 2048;
  private static final int USUAL_CHUNK_BYTES = 128 << 10;
  private static final int MAX_CHUNK_BYTES = 2 << 20;
  private static final int BYTES_PER_LEAF = 1 << 10;

  /** For when the task has so many files open that the budget is spent. */
  private static final int SMALL_CHUNK_BYTES = 8 << 10;

  /** A chunk and its columns usually take up to this many times the chunk's size. */
  private static final int SPREAD = 5;

  /** Readers load whole words, and short values are copied four words at a time. */
  private static final int PADDING = 32;

  private final Shape row;

  private final RowSink sink;
  private final Budget budget;
  private final GetterReader getterReader = GetterReader.forRows();

  private final int usualChunk;
  private final int smallChunk;

  /**
   * The view whose whole rows are being gathered, if the unsafe rows have more fields than ours.
   */
  private @Nullable PrunedRow pruning;

  private UnsafeReader unsafeReader;
  private Column appended;
  private byte[] buffer;
  private int[] rowStarts = {};
  private int chunkBytes;
  private int used;
  private int unsafeRows;
  private int appendedRows;

  public RowGatherer(Shape row, RowSink sink, Budget budget) {

    this.row = row;

    this.sink = sink;
    this.budget = budget.part();

    int forLeaves = (int) Math.min(MAX_CHUNK_BYTES, (long) row.leafCount() * BYTES_PER_LEAF);
    this.usualChunk = Math.max(USUAL_CHUNK_BYTES, forLeaves);
    this.smallChunk = Math.max(SMALL_CHUNK_BYTES, forLeaves / 2);
    dropBuffers();
  }

  /** Copies a row, which the caller may then reuse. */
  public void add(InternalRow record) {
    PrunedRow pruned = record instanceof PrunedRow view ? view : null;
    if (!((pruned == null ? record : pruned.whole()) instanceof UnsafeRow unsafe)) {
      addByGetters(record);
    } else if (unsafe.getSizeInBytes() > usualChunk) {
      passOn(record);
    } else {
      if (pruned != pruning) {
        flush();
        pruning = pruned;
        dropBuffers();
      }
      add(unsafe.getBaseObject(), unsafe.getBaseOffset(), unsafe.getSizeInBytes());
    }
  }

  /** Hands on the rows gathered so far. If the sink throws, they are dropped. */
  public void flush() {
    if (unsafeRows > 0) {
      int rows = unsafeRows;
      unsafeRows = 0;
      used = UnsafeReader.ZEROS;
      sink.write(unsafeReader.read(buffer, rowStarts, rows), 0, rows);
      dropBuffersOverBudget();
    } else if (appendedRows > 0) {
      int rows = appendedRows;
      appendedRows = 0;
      sink.write(appended.children, 0, rows);
      dropBuffersOverBudget();
    }
  }

  /** Gives back the budget. Rows that have not been flushed are dropped. */
  public void close() {
    budget.close();
  }

  private void add(Object base, long offset, int length) {
    if (unsafeRows == 0) {
      beginChunk();
    }
    int start = used;
    int end = start + length;
    if (end > buffer.length - PADDING || unsafeRows == rowStarts.length) {
      buffer = RawArrays.atLeast(buffer, end + PADDING);
      rowStarts = RawArrays.atLeast(rowStarts, unsafeRows + 1);
    }
    Platform.copyMemory(base, offset, buffer, (long) Platform.BYTE_ARRAY_OFFSET + start, length);
    rowStarts[unsafeRows++] = start;
    used = end;
    if (end - UnsafeReader.ZEROS >= chunkBytes || unsafeRows == MAX_ROWS) {
      flush();
    }
  }

  private void addByGetters(InternalRow record) {
    if (appendedRows == 0) {
      beginChunk();
      getterReader.resetWeight();
      appended.clear();
    }
    long most = getterReader.weight() + usualChunk;
    for (int i = 0; i < appended.children.length; i++) {
      if (!getterReader.tryAppend(appended.children[i], record, i, most)
          || getterReader.weight() > most) {
        passOn(record);
        dropBuffersOverBudget();
        return;
      }
    }
    if (++appendedRows == MAX_ROWS || getterReader.weight() >= chunkBytes) {
      flush();
    }
  }

  private void passOn(InternalRow record) {
    flush();
    sink.write(record);
  }

  private void beginChunk() {
    flush();
    long wanted = Math.max(budget.held(), chargeFor((long) SPREAD * usualChunk));
    chunkBytes = budget.tryHold(wanted) ? usualChunk : smallChunk;
  }

  private void dropBuffersOverBudget() {
    long retained = buffer.length + unsafeReader.retainedBytes() + appended.retainedBytes();
    if (!budget.mayKeep(chargeFor(retained))) {
      dropBuffers();
    }
  }

  /** A small chunk is free: it is little beside what stock's writer holds for each column. */
  private long chargeFor(long bytes) {
    return Math.max(0, bytes - (long) SPREAD * smallChunk);
  }

  private void dropBuffers() {
    Shape stored = pruning == null ? row : pruning.wholeShape();
    unsafeReader =
        new UnsafeReader(
            stored,
            pruning == null
                ? IntStream.range(0, row.children().size()).toArray()
                : pruning.ordinals());
    used = UnsafeReader.ZEROS;
    appended = new Column(row);
    buffer = new byte[0];
  }
}
