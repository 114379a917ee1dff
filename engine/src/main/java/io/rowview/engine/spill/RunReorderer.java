package io.rowview.engine.spill;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/**
 * Puts a run's rows in another order, in little more memory than they take. Rows are dealt into
 * blocks by rank, and blocks again until each is small enough to be put in order on the heap.
 * Whatever has been read is given back to the store.
 */
public final class RunReorderer {
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int MOST_BLOCKS = 1024;

  private final RecordStore store;
  private final int fieldCount;
  private final UnsafeProjection toUnsafe;
  private byte[] records = {};
  private int[] startOfRank = {};

  public RunReorderer(RecordStore store, StructType schema) {
    this.store = store;
    this.fieldCount = schema.length();
    this.toUnsafe = UnsafeProjection.create(schema);
  }

  /** The run cannot be read again. {@code ranks} gives each of its rows' new place, in turn. */
  public Run reorder(Run run, IntSupplier ranks) {
    // Only a guess, since a run of columns may hold ids in place of long values.
    long bytes = run.stream.length() + 16L * fieldCount * run.rows();
    Blocks blocks = new Blocks(0, (int) run.rows(), bytes);
    Consumer<InternalRow> deal = row -> blocks.add(ranks.getAsInt(), (UnsafeRow) row);
    run.drainTo(RowSink.of(RowView.rowByRow(view -> deal.accept(toUnsafe.apply(view))), deal));
    Run ordered = new Run(store, fieldCount, null);
    blocks.drainTo(ordered);
    return ordered;
  }

  private void drain(RecordStream block, int firstRank, int rows, Run ordered) {
    UnsafeRow row = new UnsafeRow(fieldCount);
    try (RecordReader reader = new RecordReader(store, block, true)) {
      if (rows == 1) {
        reader.next();
        ordered.append(reader.point(row, Integer.BYTES));
      } else if (block.length() > BLOCK_BYTES) {
        Blocks smaller = new Blocks(firstRank, rows, block.length());
        while (reader.next()) {
          smaller.add(reader.number(), reader.point(row, Integer.BYTES));
        }
        smaller.drainTo(ordered);
      } else {
        load(reader, firstRank, rows, (int) block.length());
        for (int i = 0; i < rows; i++) {
          long offset = (long) Platform.BYTE_ARRAY_OFFSET + startOfRank[i] + Integer.BYTES;
          row.pointTo(records, offset, RawArrays.getInt(records, startOfRank[i]));
          ordered.append(row);
        }
      }
    }
  }

  /** Copies a block's rows to the heap, each behind its length. */
  private void load(RecordReader reader, int firstRank, int rows, int bytes) {
    records = RawArrays.atLeast(records, bytes);
    startOfRank = RawArrays.atLeast(startOfRank, rows);
    for (int at = 0; reader.next(); at += reader.length()) {
      startOfRank[reader.number() - firstRank] = at;
      System.arraycopy(reader.buffer(), reader.start(), records, at, reader.length());
      RawArrays.putInt(records, at, reader.length() - Integer.BYTES);
    }
  }

  /** Streams for equal ranges of ranks. A record is a rank and a row. */
  private final class Blocks {
    private final int firstRank;
    private final int rows;
    private final int rowsPerBlock;
    private final RecordStream[] streams;

    Blocks(int firstRank, int rows, long bytes) {
      this.firstRank = firstRank;
      this.rows = rows;
      long wanted = Math.min(MOST_BLOCKS, 2 * bytes / BLOCK_BYTES + 1);
      this.rowsPerBlock = (int) ((rows + wanted - 1) / wanted);
      this.streams = new RecordStream[(rows - 1) / rowsPerBlock + 1];
      Arrays.setAll(streams, unused -> new RecordStream());
    }

    void add(int rank, UnsafeRow row) {
      RecordStream block = streams[(rank - firstRank) / rowsPerBlock];
      store.appendRecord(
          block, rank, row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes());
    }

    void drainTo(Run ordered) {
      for (int i = 0; i < streams.length; i++) {
        int before = i * rowsPerBlock;
        drain(streams[i], firstRank + before, Math.min(rowsPerBlock, rows - before), ordered);
      }
    }
  }
}
