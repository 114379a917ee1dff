package io.rowview.plan.scan;

import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Runs the code above a scan to its end. */
@FunctionalInterface
public interface Pump {
  /** Hands on each resulting row before it takes the scan's next. */
  void pushInto(Consumer<InternalRow> consumer);

  static Pump of(Iterator<InternalRow> rows) {
    return consumer -> {
      while (rows.hasNext()) {
        consumer.accept(rows.next());
      }
    };
  }
}
