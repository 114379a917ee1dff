package io.rowview.engine.sort;

import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.RunRows;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** What a {@link Grouper} has made of its input. It is read in one of two ways. */
public final class GroupedOutput {
  private final List<Run> runs;
  private final StockSorter otherKeys;
  private final StructType schema;

  GroupedOutput(List<Run> runs, StockSorter otherKeys, StructType schema) {
    this.runs = runs;
    this.otherKeys = otherKeys;
    this.schema = schema;
  }

  public boolean isEmpty() {
    return runs.isEmpty() && otherKeys.rows() == 0;
  }

  /** The rows that a sorter of Spark's has been given. */
  public long rowsLeftToSpark() {
    return otherKeys.rows();
  }

  /** A run for each key, in order, unless some rows were left to Spark. */
  public Optional<List<Run>> asRuns() {
    return otherKeys.rows() == 0 ? Optional.of(runs) : Optional.empty();
  }

  /** Unsafe rows, each of which holds until the next. */
  public Iterator<InternalRow> asRows() {
    RunRows grouped = new RunRows(runs, schema);
    if (otherKeys.rows() == 0) {
      return grouped;
    }
    BaseOrdering ordering = otherKeys.ordering();
    return new AbstractIterator<>() {
      private @Nullable InternalRow waiting;

      @Override
      public boolean hasNext() {
        return waiting != null || grouped.hasNext() || otherKeys.hasRows();
      }

      @Override
      public InternalRow next() {
        InternalRow row = waiting == null && grouped.hasNext() ? grouped.next() : waiting;
        if (row == null || (otherKeys.hasRows() && ordering.compare(otherKeys.peek(), row) < 0)) {
          waiting = row;
          return otherKeys.take();
        }
        waiting = null;
        return row;
      }
    };
  }
}
