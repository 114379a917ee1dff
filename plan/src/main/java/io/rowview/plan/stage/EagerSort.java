package io.rowview.plan.stage;

import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceRows;
import io.rowview.plan.rdd.Closures;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;

/** A sort without generated code, which consumes its input as soon as its RDD is computed. */
public record EagerSort(RDD<?> rdd, SortExec node, Sort sort) {

  /** Nothing unless the RDD is such a sort's, and its rows are not kept for others. */
  public static Optional<EagerSort> of(RDD<?> rdd) {
    return Closures.capturedBy(rdd, SortExec.class, SortExec.class)
        .map(node -> new EagerSort(rdd, node, PlanNodes.describe(node)));
  }

  /** The RDD's rows will be those that the replacement makes of the sort's input. */
  public void replaceWith(Sources sources, Function<SortInput, Source> replacement) {
    Closures.replaceFunction(
        rdd,
        (partition, input) -> {
          SourceRows rows =
              new SourceRows(replacement.apply(new Input(sort, node, sources.behind(input))));
          // The sort would read its input now, and an error in that must arise here too.
          rows.hasNext();
          return rows;
        });
  }

  private record Input(Sort sort, SortExec node, Source source) implements SortInput {
    @Override
    public boolean mayGiveColumns(StructType schema) {
      return source.mayGiveColumns();
    }

    @Override
    public void drain(ReadRequest request) {
      sort.countingSpills(() -> source.drain(request));
    }

    @Override
    public UnsafeExternalRowSorter newStockSorter() {
      return node.createSorter();
    }
  }
}
