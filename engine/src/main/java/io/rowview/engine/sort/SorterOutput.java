package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.read.Picker;
import io.rowview.engine.sort.SortedBlocks.Block;
import io.rowview.engine.spill.LargeRows;
import org.jspecify.annotations.Nullable;

/** Hands on a {@link Sorter}'s rows: its blocks, with the rows kept elsewhere in their places. */
final class SorterOutput {
  private final KeyedRows keyed;
  private final SortedBlocks blocks;
  private final LargeRows largeRows;
  private final StockSorter stock;
  private final Picker[] pickers;
  private final Column[] picked;
  private Block block = new Block(new Column[0], new int[0], 0);
  private int handedOn;

  /** The keys of the next row of Spark's sorter, once they have been asked for. */
  private Column @Nullable [] nextStockKeys;

  SorterOutput(KeyedRows keyed, SortedBlocks blocks, LargeRows largeRows, StockSorter stock) {
    this.keyed = keyed;
    this.blocks = blocks;
    this.largeRows = largeRows;
    this.stock = stock;
    pickers =
        keyed.shape.children().stream()
            .limit(keyed.fieldCount)
            .map(Picker::new)
            .toArray(Picker[]::new);
    picked = new Column[pickers.length];
  }

  boolean hasRows() {
    return hasRowsInColumns() || stock.hasRows();
  }

  /** Writes the next rows, at least one, in one call. */
  void writeNext(RowSink sink, int mostRows) {
    if (handedOn == block.rows() && hasRowsInColumns()) {
      block = blocks.next();
      handedOn = 0;
    }
    int count = rowsBeforeStockRow(Math.min(mostRows, block.rows() - handedOn));
    if (count == 0) {
      nextStockKeys = null;
      sink.write(stock.take());
      return;
    }
    count = rowsBeforeLargeRow(count);
    if (count == 0) {
      sink.write(largeRows.take(tiebreakAt(handedOn++)));
      return;
    }
    for (int i = 0; i < picked.length; i++) {
      picked[i] = pickers[i].pick(block.columns()[i], block.positions(), handedOn, count, 0);
    }
    handedOn += count;
    sink.write(picked, 0, count);
  }

  void close() {
    blocks.close();
  }

  private boolean hasRowsInColumns() {
    return handedOn < block.rows() || blocks.hasNext();
  }

  /** How many of the block's next rows, up to this many, come before any of Spark's sorter. */
  private int rowsBeforeStockRow(int most) {
    if (most == 0 || !stock.hasRows()) {
      return most;
    }
    if (nextStockKeys == null) {
      nextStockKeys = keyed.keysOf(stock.peek(), 0);
    }
    int low = 0;
    int high = most;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int position = block.positions()[handedOn + middle];
      if (keyed.order.compare(block.columns(), position, nextStockKeys, 0) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int rowsBeforeLargeRow(int most) {
    int count = largeRows.isEmpty() ? most : 0;
    while (count < most && !KeyedRows.isKeptElsewhere(tiebreakAt(handedOn + count))) {
      count++;
    }
    return count;
  }

  private long tiebreakAt(int place) {
    return block.columns()[keyed.tiebreak].values[block.positions()[place]];
  }
}
