package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/**
 * One pass over a task's input.
 *
 * @param takesColumns false if every row must come as Spark builds it
 * @param witness in a task that is being verified, gets every row as Spark's own code builds it
 */
public record ReadRequest(
    WriteTask task,
    boolean takesColumns,
    StructType schema,
    RowSink sink,
    Optional<Consumer<InternalRow>> witness) {
  /** Only rows can have types without a shape. */
  public Shape row() {
    return Shape.of(schema).orElseThrow();
  }

  /** The same pass, for rows on their way to this one's. */
  public ReadRequest beneath(
      StructType inner, RowSink innerSink, Optional<Consumer<InternalRow>> innerWitness) {
    return new ReadRequest(task, takesColumns, inner, innerSink, innerWitness);
  }

  public ReadRequest witnessedBy(Consumer<InternalRow> other) {
    return beneath(schema, sink, Optional.of(other));
  }

  /** Takes a row that Spark has built. */
  public void write(InternalRow built) {
    sink.write(built);
    show(built);
  }

  /** Shows the witness a row whose values reach the sink in another way. */
  public void show(InternalRow built) {
    if (witness.isPresent()) {
      witness.get().accept(built);
    }
  }

  public void writeAll(Iterator<InternalRow> rows) {
    while (rows.hasNext()) {
      write(rows.next());
    }
  }

  /**
   * Runs work that gives the sink columns, and charges its own time to reading. A row among them is
   * one that the work has left to Spark's projection.
   */
  public void inColumns(Consumer<RowSink> work) {
    long[] inSink = {0};
    long start = System.nanoTime();
    RowSink timed = RowSink.timed(sink, nanos -> inSink[0] += nanos);
    Supplier<RowSink> inUse =
        () -> {
          task.used(Patch.VIEWS);
          return timed;
        };
    work.accept(
        RowSink.of(
            (columns, from, to) -> inUse.get().write(columns, from, to),
            row -> {
              task.fellBack(Patch.VIEWS, 1);
              inUse.get().write(row);
            }));
    task.spent(WriteTask.Phase.READ, System.nanoTime() - start - inSink[0]);
  }

  /** Says why rows come as rows, though columns could be taken. */
  public void decline(Reason reason, String detail) {
    if (takesColumns) {
      task.declined(Patch.VIEWS, reason, detail);
    }
  }
}
