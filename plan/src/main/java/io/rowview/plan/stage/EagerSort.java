package io.rowview.plan.stage;

import io.rowview.engine.host.Unchecked;
import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.plan.SortInput;
import io.rowview.engine.sort.Sort;
import io.rowview.plan.rdd.Closures;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** A sort without generated code, which consumes its input as soon as its RDD is computed. */
public final class EagerSort {
  private final Feeds feeds;
  private final RDD<?> rdd;
  private final Sort sort;
  private final SortExec node;

  private EagerSort(Feeds feeds, RDD<?> rdd, SortExec node) {
    this.feeds = feeds;
    this.rdd = rdd;
    this.sort = PlanNodes.describe(node);
    this.node = node;
  }

  /** Nothing unless the RDD is such a sort's, and its rows are not kept for others. */
  public static Optional<EagerSort> of(Feeds feeds, RDD<?> rdd) {
    return Closures.capturedBy(rdd, SortExec.class, SortExec.class)
        .map(node -> new EagerSort(feeds, rdd, node));
  }

  public Sort sort() {
    return sort;
  }

  /** The RDD's rows will be those that the replacement makes of the sort's input. */
  public void replaceWith(Function<SortInput, Iterator<InternalRow>> replacement) {
    Closures.replaceFunction(rdd, (partition, rows) -> replacement.apply(new Rows(rows)));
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
    public boolean mayGiveColumns(StructType schema) {
      return feeds.mayGiveColumns(input);
    }

    @Override
    public void divert(ReadRequest reading) {
      sort.countingSpills(() -> feeds.drain(input, reading));
    }

    /** This is what the sort's function does, but with rows pushed into its sorter. */
    @Override
    @SuppressWarnings("unchecked") // The sorter's rows are unsafe.
    public Iterator<InternalRow> tee(ReadRequest reading) {
      UnsafeExternalRowSorter sorter = node.createSorter();
      try {
        feeds.drain(input, reading.witnessedBy(row -> PlanNodes.insert(sorter, row)));
        return (Iterator<InternalRow>) (Iterator<?>) sorter.sort();
      } catch (IOException failure) {
        throw Unchecked.rethrow(failure);
      }
    }
  }
}
