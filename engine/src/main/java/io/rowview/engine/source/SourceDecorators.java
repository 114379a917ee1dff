package io.rowview.engine.source;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.LineCursor;
import io.rowview.engine.parse.RecordObserver;
import io.rowview.engine.pointer.Pointers;
import io.rowview.engine.splice.SpliceWatcher;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** The places where a task's sources can be wrapped. By default nothing is. */
public interface SourceDecorators {
  /** The rows that stand in for those of a sort, in its order. */
  default Source sorted(SortInput input, Function<SortInput, Source> sorting) {
    return sorting.apply(input);
  }

  /** The rows for a consumer that has no decorator of its own, such as a table's data writer. */
  default Source drained(Source source, StructType schema) {
    return source;
  }

  /**
   * How a scan builds its rows, where the code above looks at only some of their fields.
   *
   * @param narrow leaves the other fields null
   * @param lookedAt finds those fields in another way than {@code narrow} did, or throws an {@link
   *     IllegalStateException}
   */
  default UnaryOperator<InternalRow> narrowing(
      StructType schema,
      UnaryOperator<InternalRow> narrow,
      UnaryOperator<InternalRow> whole,
      Supplier<Set<Integer>> lookedAt) {
    return narrow;
  }

  /** Has the entries of a sorter of Spark's sorted. */
  default void sortPointers(Pointers entries, Runnable sorting) {
    sorting.run();
  }

  /** If there is one, Spark's code writes all spliced fields again. */
  default Optional<SpliceWatcher> spliceWatcher() {
    return Optional.empty();
  }

  /**
   * Has a sorter of Spark's filled with rows that are laid out from columns.
   *
   * @param filling is given the sorter, and what must see each row as Spark's code builds it
   */
  default void fillSorter(
      Consumer<UnsafeRow> sorter,
      BiConsumer<Consumer<UnsafeRow>, Optional<Consumer<InternalRow>>> filling) {
    filling.accept(sorter, Optional.empty());
  }

  /** If there is one, a library's reader reads all that is decoded for it again. */
  default Optional<DecodingWatcher> decodingWatcher() {
    return Optional.empty();
  }

  /** Is shown each line that has been found without Hadoop's reader. */
  default void lineFound(LineCursor line) {}

  /** For the rows of this shape that are parsed from text. */
  default RecordObserver parsing(Shape row) {
    return RecordObserver.NONE;
  }

  /**
   * The records that Spark's inference of a schema is shown.
   *
   * @param isSettled whether a record is sure to leave the types as they are
   * @param types those that Spark has inferred from the records that it has taken
   */
  default <T> Iterator<T> unsettled(
      Iterator<T> records, Predicate<T> isSettled, Supplier<StructType> types) {
    return records.filterNot(isSettled::test);
  }
}
