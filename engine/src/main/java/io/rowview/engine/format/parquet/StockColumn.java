package io.rowview.engine.format.parquet;

import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.format.parquet.values.ChunkSettings;
import java.util.Optional;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;

/** parquet-java's writer of one column chunk. */
public interface StockColumn {
  /** The class of a part that some factory has made, and that is not the one we imitate. */
  Optional<String> unknownPart();

  ChunkSettings settings(PageCutters cutters);

  /** Those of the current page. */
  Statistics<?> statistics();

  /** Where a level can only be 0, parquet-java has a writer that writes nothing, and it stays. */
  void replaceWriters(ValuesWriter repetitions, ValuesWriter definitions, ValuesWriter values);

  /** Spares the chunk's pages the copies around their codec, where that gives the same bytes. */
  void replaceCompressor();

  /** Counts more rows and entries in the current page, and returns all its entries. */
  int addToPage(int rows, int entries);

  /** Sets the current page's size statistics, as far as this parquet-java keeps them. */
  void setSizeStatistics(long[] repetitions, long[] definitions, long unencodedBytes);
}
