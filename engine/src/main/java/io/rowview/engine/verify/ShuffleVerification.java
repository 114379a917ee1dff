package io.rowview.engine.verify;

import io.rowview.engine.shuffle.Exchange;
import io.rowview.engine.shuffle.MapOutput;
import io.rowview.engine.shuffle.RowStream;
import io.rowview.engine.shuffle.ShuffleDecorators;
import io.rowview.engine.shuffle.StockRows;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import java.util.function.BiConsumer;

/** The decorators of a verified task's shuffles. */
public final class ShuffleVerification implements ShuffleDecorators {
  private ShuffleVerification() {}

  /** None for a task that is not verified. */
  public static ShuffleDecorators of(Task task) {
    return task.policy().verified() ? new ShuffleVerification() : NONE;
  }

  @Override
  public void map(
      Source source, Exchange exchange, MapOutput output, BiConsumer<Source, MapOutput> writing) {
    try (MapOutputCheck check = new MapOutputCheck(exchange, output)) {
      writing.accept(new StockRowsSource(source, check::expect), check);
      check.compare();
    }
  }

  @Override
  public RowStream.Watcher watcherOfBlock(StockRows stock) {
    return new FetchedBlockCheck(stock);
  }
}
