package io.rowview.engine.verify;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.RecordObserver;
import io.rowview.engine.parse.TextRecord;
import io.rowview.engine.view.ValueHash;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** Has Spark's parser read each record that ours has, and compares the rows. */
record ParseCheck(Shape shape) implements RecordObserver {
  @Override
  public void parsed(TextRecord record, @Nullable InternalRow row) {
    try {
      Iterator<InternalRow> stock = record.parseBySpark();
      if (stock.hasNext() != (row != null)
          || (row != null && (!hasSameValues(row, stock.next()) || stock.hasNext()))) {
        throw new IllegalStateException("other rows");
      }
    } catch (Exception difference) {
      // The message of Spark's error would quote the user's data.
      throw Mismatch.whileReading("a record of text is parsed into other values");
    }
  }

  private boolean hasSameValues(InternalRow ours, InternalRow stock) {
    return IntStream.range(0, shape.children().size())
        .allMatch(
            i -> ValueHash.of(shape.child(i), ours, i) == ValueHash.of(shape.child(i), stock, i));
  }
}
