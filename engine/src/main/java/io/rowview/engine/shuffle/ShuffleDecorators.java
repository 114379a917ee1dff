package io.rowview.engine.shuffle;

import io.rowview.engine.source.Source;
import java.util.function.BiConsumer;

/** The places where a task's shuffles can be wrapped. By default nothing is. */
public interface ShuffleDecorators {
  ShuffleDecorators NONE = new ShuffleDecorators() {};

  /** Takes all rows of the source to the map task's output. */
  default void map(
      Source source, Exchange exchange, MapOutput output, BiConsumer<Source, MapOutput> writing) {
    writing.accept(source, output);
  }

  /** For one fetched block. */
  default RowStream.Watcher watcherOfBlock(StockRows stock) {
    return RowStream.Watcher.NONE;
  }
}
