package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.view.RowView;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Has Spark's own code render each value. That code is set up for the first one. */
final class StockRenderer implements Renderer {
  private final StockText stock;
  private final BiConsumer<String, Text> writer;
  private final RowView view = new RowView();
  private @Nullable Function<InternalRow, String> text;

  StockRenderer(StockText stock, BiConsumer<String, Text> writer) {
    this.stock = stock;
    this.writer = writer;
  }

  @Override
  public void put(Column column, int position, Text out) {
    if (text == null) {
      text = stock.of(column.shape.type());
    }
    writer.accept(text.apply(view.at(new Column[] {column}, position)), out);
  }
}
