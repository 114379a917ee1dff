package io.rowview.parquet;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.column.Shape;
import io.rowview.host.StockParquetWriter;
import io.rowview.source.RowGatherer;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one file after another, a column at a time. parquet-java looks at sizes only at row
 * counts that it schedules, so all columns are fed up to the next of these, and then its own code
 * decides on pages and row groups.
 */
final class ParquetEncoder implements ColumnSink {
  /** Buffers beyond this are dropped between row groups and files rather than used again. */
  private static final long LARGEST_KEPT = 48L << 20;

  private final Shape row;
  private final RowGatherer gatherer;
  private final SizeBound sizeBound;

  private NodeTree tree;
  private @Nullable StockParquetWriter stock;
  private long nanos;
  private long rowsInFile;
  private long rowsInGroup;
  private long reportedRows;
  private long nextPageCheck;
  private long nextGroupCheck;

  ParquetEncoder(Shape row, StockParquetWriter first) {
    this.row = row;
    this.gatherer = new RowGatherer(row, this::encode);
    this.sizeBound = new SizeBound(row);
    this.tree = newTree(first);
  }

  void open(StockParquetWriter writer) {
    stock = writer;
    nanos = 0;
    rowsInFile = 0;
    startRowGroup(writer);
  }

  void write(InternalRow record) {
    gatherer.add(record);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    gatherer.flush();
    encode(columns, from, to);
  }

  /** Leaves parquet-java's writer ready to be closed, and returns the rows in the file. */
  long finish() {
    gatherer.flush();
    report(Objects.requireNonNull(stock));
    return rowsInFile;
  }

  /** The time spent on this file so far. */
  long nanos() {
    return nanos;
  }

  boolean isWorthKeeping() {
    return !gatherer.isBloated() && tree.retainedBytes() <= LARGEST_KEPT;
  }

  private void encode(Column[] columns, int from, int to) {
    StockParquetWriter writer = Objects.requireNonNull(stock);
    long start = System.nanoTime();
    for (int at = from; at < to; ) {
      if (nextGroupCheck <= rowsInGroup) {
        skipIdleChecks(writer, columns, at, to);
      }
      long untilCheck = Math.min(nextPageCheck, nextGroupCheck) - rowsInGroup;
      int rows = (int) Math.min(to - at, Math.max(1, untilCheck));
      tree.write(columns, at, at + rows);
      at += rows;
      rowsInFile += rows;
      rowsInGroup += rows;
      if (rows >= untilCheck) {
        check(writer);
      }
    }
    nanos += System.nanoTime() - start;
  }

  /**
   * While a row group holds less than a byte a row, parquet-java's estimate overflows, and it looks
   * at the group after every row. Those looks change nothing as long as the rows surely stay below
   * that, and below the group's limit. A page cut changes the size, so the next check ends the
   * skip.
   */
  private void skipIdleChecks(StockParquetWriter writer, Column[] columns, int from, int to) {
    long room = Math.min(rowsInGroup - 1, writer.groupByteLimit()) - writer.bufferedBytes();
    for (Leaf leaf : tree.leaves()) {
      room -= (long) SizeBound.LEVEL_BYTES * leaf.unencodedLevels();
    }
    long last = Math.min(nextPageCheck, writer.groupRowLimit());
    int end = (int) Math.min(to, from + Math.max(0, last - rowsInGroup));
    nextGroupCheck = rowsInGroup + sizeBound.rowsWithin(room, columns, from, end);
  }

  private void check(StockParquetWriter writer) {
    report(writer);
    if (rowsInGroup >= nextPageCheck) {
      tree.leaves().forEach(Leaf::releaseHeldNulls);
      writer.checkPages();
      nextPageCheck = writer.nextPageCheck();
    }
    if (rowsInGroup >= nextGroupCheck) {
      if (writer.checkRowGroup()) {
        if (tree.retainedBytes() > LARGEST_KEPT) {
          tree = newTree(writer);
        }
        startRowGroup(writer);
      }
      nextGroupCheck = writer.nextRowGroupCheck();
    }
  }

  private void report(StockParquetWriter writer) {
    int rows = (int) (rowsInGroup - reportedRows);
    reportedRows = rowsInGroup;
    for (Leaf leaf : tree.leaves()) {
      leaf.report(rows);
    }
    writer.setRowsInGroup(rowsInGroup);
  }

  private void startRowGroup(StockParquetWriter writer) {
    for (Leaf leaf : tree.leaves()) {
      leaf.startChunk(writer.column(leaf.descriptor()));
    }
    rowsInGroup = 0;
    reportedRows = 0;
    nextPageCheck = writer.nextPageCheck();
    nextGroupCheck = writer.nextRowGroupCheck();
  }

  private NodeTree newTree(StockParquetWriter writer) {
    return new NodeTree(row, writer.schema(), writer.sparkWriteSupport(), writer.isValidating());
  }
}
