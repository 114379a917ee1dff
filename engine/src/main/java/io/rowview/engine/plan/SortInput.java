package io.rowview.engine.plan;

import io.rowview.engine.group.Sort;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** The rows that a sort in front of a write is about to take. They can be read once, in one way. */
public interface SortInput {
  Sort sort();

  /**
   * If only a choice of columns lies between, takes the batches beneath. The sort then never runs.
   */
  Optional<BatchSource> takeBatches(StructType schema);

  /** Hands every row to the consumer, and none to the sort. */
  void divert(Consumer<InternalRow> consumer);

  /** The sort's own output. The consumer sees each row as the sort takes it. */
  Iterator<InternalRow> tee(Consumer<InternalRow> consumer);
}
