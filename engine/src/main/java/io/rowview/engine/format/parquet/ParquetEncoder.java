package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.memory.Budget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one file after another, a column at a time. parquet-java looks at sizes only at row
 * counts that it schedules, so all columns are fed up to the next of these, and then its own code
 * decides on pages and row groups.
 */
final class ParquetEncoder implements FileEncoder {
  private final Budget budget;
  private final Workspace workspace;
  private final Consumer<ParquetEncoder> pool;
  private final SizeBound sizeBound;
  private final NodeTree tree;
  private final List<Chunk> chunks = new ArrayList<>();
  private @Nullable StockWriter stock;

  private long rowsInGroup;
  private long reportedRows;
  private long nextPageCheck;
  private long nextGroupCheck;

  /**
   * The encoder goes back to the pool after a whole file, and closes its budget if it is discarded.
   */
  ParquetEncoder(
      ValueRules rules,
      StockWriter first,
      Workspace workspace,
      Budget budget,
      Consumer<ParquetEncoder> pool) {
    Shape row = Shape.of(rules.schema()).orElseThrow();
    this.budget = budget;
    this.workspace = workspace;
    this.pool = pool;
    this.sizeBound = new SizeBound(row);
    this.tree = new NodeTree(row, first.schema(), rules, workspace, budget);
  }

  void open(StockWriter writer) {
    stock = writer;

    startRowGroup(writer);
  }

  @Override
  public void write(InternalRow record) {
    tree.writeInSlices(record);
    count(Objects.requireNonNull(stock), 1);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    StockWriter writer = Objects.requireNonNull(stock);
    report(writer);
    tree.leaves().forEach(leaf -> leaf.endFile(writer));
    writer.close();
    stock = null;
    chunks.clear();
    tree.leaves().forEach(LeafEncoder::endChunk);
    pool.accept(this);
  }

  @Override
  public void abandon() throws IOException, InterruptedException {
    discard();
    // After an OutOfMemoryError, closing needs the room.
    tree.leaves().forEach(LeafEncoder::endChunk);
    Objects.requireNonNull(stock).abandon();
  }

  void discard() {
    budget.close();
  }

  private void count(StockWriter writer, int rows) {

    rowsInGroup += rows;
    if (rowsInGroup >= Math.min(nextPageCheck, nextGroupCheck)) {
      check(writer);
    } else {
      // Iceberg may ask for the file's length at any row, and leaves out a group that has none.
      writer.setRowsInGroup(rowsInGroup);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    StockWriter writer = Objects.requireNonNull(stock);

    for (int at = from; at < to; ) {
      if (nextGroupCheck <= rowsInGroup) {
        skipIdleChecks(writer, columns, at, to);
      }
      long untilCheck = Math.min(nextPageCheck, nextGroupCheck) - rowsInGroup;
      int rows = (int) Math.min(to - at, Math.max(1, untilCheck));
      tree.write(columns, at, at + rows);
      at += rows;
      count(writer, rows);
    }
    workspace.dropBuffersOverBudget();
  }

  /**
   * While a row group holds less than a byte a row, parquet-java's estimate overflows, and it looks
   * at the group after every row. Those looks change nothing as long as the rows surely stay below
   * that, and below the group's limit. A page cut changes the size, so the next check ends the
   * skip.
   */
  private void skipIdleChecks(StockWriter writer, Column[] columns, int from, int to) {
    long room = Math.min(rowsInGroup - 1, writer.groupByteLimit()) - writer.bufferedBytes();
    boolean deltas = false;
    for (LeafEncoder leaf : tree.leaves()) {
      room -= SizeBound.UNENCODED_LEVELS + leaf.heldLevelBytes();
      if (leaf.values().delegates()) {
        room -= SizeBound.HELD_BY_DELTAS;
        deltas = true;
      }
    }
    // Beside a long value, the lengths of short ones take more than their bound.
    room /= deltas ? 2 : 1;
    long last = Math.min(nextPageCheck, writer.groupRowLimit());
    int end = (int) Math.min(to, from + Math.max(0, last - rowsInGroup));
    nextGroupCheck = rowsInGroup + sizeBound.rowsWithin(room, columns, from, end);
  }

  private void check(StockWriter writer) {
    report(writer);
    if (rowsInGroup >= nextPageCheck) {
      tree.leaves().forEach(LeafEncoder::releaseHeldNulls);
      writer.checkPages();
      nextPageCheck = writer.nextPageCheck();
    }
    if (rowsInGroup >= nextGroupCheck) {
      if (writer.checkRowGroup()) {

        startRowGroup(writer);
      }
      nextGroupCheck = writer.nextRowGroupCheck();
    }
  }

  private void report(StockWriter writer) {
    int rows = (int) (rowsInGroup - reportedRows);
    reportedRows = rowsInGroup;
    for (Chunk chunk : chunks) {
      chunk.report(rows);
    }
    writer.setRowsInGroup(rowsInGroup);
  }

  private void startRowGroup(StockWriter writer) {
    ParquetProperties sizes = writer.properties();
    PageCutters cutters =
        new PageCutters(sizes.getInitialSlabSize(), sizes.getPageSizeThreshold(), workspace.decoy);
    chunks.clear();
    for (LeafEncoder leaf : tree.leaves()) {
      StockColumn column = writer.column(leaf.descriptor());
      Optional<String> unknown = column.unknownPart();
      if (unknown.isPresent()) {
        throw new IllegalStateException(
            "parquet-java has begun a row group with a " + unknown.get());
      }
      chunks.add(Chunk.start(leaf, column, cutters));
    }
    rowsInGroup = 0;
    reportedRows = 0;
    nextPageCheck = writer.nextPageCheck();
    nextGroupCheck = writer.nextRowGroupCheck();
  }
}
