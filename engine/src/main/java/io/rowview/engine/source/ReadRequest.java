package io.rowview.engine.source;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskCounters;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/**
 * What a consumer asks of a {@link Source}.
 *
 * @param takesColumns false if every row must come as Spark builds it
 * @param stockRows if present, also gets every row as Spark's own code builds it
 * @param rebuildsRows whether the sink makes unsafe rows of columns, which must be stock's bytes
 */
public record ReadRequest(
    Task task,
    boolean takesColumns,
    StructType schema,
    RowSink sink,
    Optional<Consumer<InternalRow>> stockRows,
    boolean rebuildsRows) {
  public ReadRequest(Task task, boolean takesColumns, StructType schema, RowSink sink) {
    this(task, takesColumns, schema, sink, Optional.empty(), false);
  }

  public ReadRequest rebuildingRows() {
    return new ReadRequest(task, takesColumns, schema, sink, stockRows, true);
  }

  /**
   * Whether rows of this recipe may come as columns, and else declines. Spark copies a nested value
   * that is unsafe already with whatever lies under its nulls, which columns do not keep. And a
   * computed field costs more by way of columns than it does in its row.
   */
  public boolean takesColumnsOf(RowRecipe recipe) {
    int[] computed = recipe.ordinalsOf(RowRecipe.Computed.class);
    Shape row = row();
    if (rebuildsRows
        && (computed.length > recipe.fields().size() / 2
            || Arrays.stream(computed).anyMatch(i -> !row.child(i).children().isEmpty()))) {
      decline(Reason.VIEW_SLOWER, "a nested field of the shuffle is computed, or most fields are");
      return false;
    }
    return true;
  }

  /** Only rows can have types without a shape. */
  public Shape row() {
    return Shape.of(schema).orElseThrow();
  }

  /** The same request, for rows on their way to this one's. */
  public ReadRequest beneath(
      StructType inner, RowSink innerSink, Optional<Consumer<InternalRow>> innerStockRows) {
    return new ReadRequest(task, takesColumns, inner, innerSink, innerStockRows, rebuildsRows);
  }

  public ReadRequest withStockRowsFor(Consumer<InternalRow> consumer) {
    return beneath(schema, sink, Optional.of(consumer));
  }

  /** Takes a row that Spark has built. */
  public void write(InternalRow built) {
    sink.write(built);
    show(built);
  }

  /** Takes Spark's form of a row whose values reach the sink in another way. */
  public void show(InternalRow built) {
    if (stockRows.isPresent()) {
      stockRows.get().accept(built);
    }
  }

  public void writeAll(Iterator<InternalRow> rows) {
    while (rows.hasNext()) {
      write(rows.next());
    }
  }

  /**
   * Runs work that gives the sink the columns of batches, and charges its own time to reading. A
   * row among them is one that the work has left to Spark's projection.
   */
  public void inColumns(Consumer<RowSink> work) {
    TaskCounters counters = task.counters();
    long[] inSink = {0};
    long start = System.nanoTime();
    RowSink timed = RowSink.timed(sink, nanos -> inSink[0] += nanos);
    work.accept(
        RowSink.of(
            (columns, from, to) -> {
              task.used(Patch.VIEWS);
              counters.readBatches();
              timed.write(columns, from, to);
            },
            row -> {
              task.used(Patch.VIEWS);
              counters.fellBack(Patch.VIEWS, 1);
              timed.write(row);
            }));
    counters.spent(TaskCounters.Phase.READ, System.nanoTime() - start - inSink[0]);
  }

  /** Says why rows come as rows, though columns could be taken. */
  public void decline(Reason reason, String detail) {
    if (takesColumns) {
      task.declined(Patch.VIEWS, reason, detail);
    }
  }
}
