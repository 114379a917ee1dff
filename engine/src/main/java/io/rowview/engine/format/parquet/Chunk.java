package io.rowview.engine.format.parquet;

import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.format.parquet.values.EncodedPage;
import io.rowview.engine.format.parquet.values.PageValues;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.jspecify.annotations.Nullable;

/**
 * Joins a leaf to parquet-java's writer of one column chunk. It stands in for that writer's values,
 * and so is asked for sizes, for a page's bytes and for the dictionary page.
 */
final class Chunk extends ValuesWriter {
  private final LeafEncoder leaf;
  private final PageValues values;
  private final StockColumn stock;

  private Chunk(LeafEncoder leaf, StockColumn stock) {
    this.leaf = leaf;
    this.values = leaf.values();
    this.stock = stock;
  }

  static Chunk start(LeafEncoder leaf, StockColumn stock, PageCutters cutters) {
    leaf.startChunk(stock.settings(cutters));
    Chunk chunk = new Chunk(leaf, stock);
    stock.replaceWriters(leaf.levels().repetitions(), leaf.levels().definitions(), chunk);
    stock.replaceCompressor();
    return chunk;
  }

  /** Brings parquet-java's counts for the page up to date, before it may cut the page. */
  void report(int rows) {
    int pageEntries = stock.addToPage(rows, leaf.takeNewEntries());
    stock.setSizeStatistics(
        leaf.levels().repetitions().histogram(pageEntries),
        leaf.levels().definitions().histogram(pageEntries),
        values.unencodedBytes());
  }

  /** parquet-java has fetched the page's statistics by now, but has not yet read them. */
  @Override
  public BytesInput getBytes() {
    EncodedPage page = values.finishPage();
    page.addTo(stock.statistics());
    return page.bytes();
  }

  @Override
  public Encoding getEncoding() {
    return values.encoding();
  }

  @Override
  public long getBufferedSize() {
    return values.bufferedSize();
  }

  @Override
  public long getAllocatedSize() {
    return values.plainSize();
  }

  @Override
  public void reset() {
    values.startPage();
  }

  @Override
  public @Nullable DictionaryPage toDictPageAndClose() {
    return values.takeDictionaryPage();
  }

  @Override
  public void resetDictionary() {
    values.resetDictionary();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + " values: " + getAllocatedSize() + " bytes";
  }
}
