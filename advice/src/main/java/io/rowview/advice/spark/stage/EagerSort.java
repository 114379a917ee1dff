package io.rowview.advice.spark.stage;

import io.rowview.engine.group.Sort;
import io.rowview.engine.plan.BatchSource;
import io.rowview.engine.plan.SortInput;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.collection.Iterator;

/** A sort without generated code, which consumes its input as soon as its RDD is computed. */
public final class EagerSort {
  private final RDD<?> rdd;
  private final Sort sort;
  private final Function1<Iterator<InternalRow>, Iterator<InternalRow>> stockSort;

  @SuppressWarnings("unchecked") // It is the function of the sort's mapPartitionsInternal.
  private EagerSort(RDD<?> rdd, SortExec node, Object function) {
    this.rdd = rdd;
    this.sort = PlanNodes.describe(node);
    this.stockSort = (Function1<Iterator<InternalRow>, Iterator<InternalRow>>) function;
  }

  /** Nothing unless the RDD is such a sort's, and its rows are not kept for others. */
  public static Optional<EagerSort> of(RDD<?> rdd) {
    return Closures.ofOperator(rdd, SortExec.class)
        .filter(function -> !rdd.getStorageLevel().isValid())
        .flatMap(
            function ->
                Closures.captured(function, SortExec.class)
                    .map(node -> new EagerSort(rdd, node, function)));
  }

  public Sort sort() {
    return sort;
  }

  /** The RDD's rows will be those that the replacement makes of the sort's input. */
  public void replaceWith(Function<SortInput, Iterator<InternalRow>> replacement) {
    Closures.replaceFunction(rdd, rows -> replacement.apply(new Rows(rows)));
  }

  private final class Rows implements SortInput {
    private final Iterator<InternalRow> input;

    Rows(Iterator<InternalRow> input) {
      this.input = input;
    }

    @Override
    public Sort sort() {
      return sort;
    }

    @Override
    public Optional<BatchSource> takeBatches(StructType schema) {
      return Optional.empty();
    }

    @Override
    public void divert(Consumer<InternalRow> consumer) {
      sort.countingSpills(
          () -> {
            while (input.hasNext()) {
              consumer.accept(input.next());
            }
          });
    }

    @Override
    public Iterator<InternalRow> tee(Consumer<InternalRow> consumer) {
      return stockSort.apply(
          input.map(
              row -> {
                consumer.accept(row);
                return row;
              }));
    }
  }
}
