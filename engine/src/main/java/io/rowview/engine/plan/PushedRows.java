package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.InputCheck;
import io.rowview.engine.write.route.ViewRouter;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** Empties a task's input into a table format's data writer, as views wherever it has columns. */
public final class PushedRows {
  private final WriteTask task;
  private final StructType schema;
  private final Consumer<InternalRow> dataWriter;
  private long count;

  /** The task's router must {@linkplain ViewRouter#hasFilesFor have files for} this schema. */
  public PushedRows(WriteTask task, StructType schema, Consumer<InternalRow> dataWriter) {
    this.task = task;
    this.schema = schema;
    this.dataWriter = dataWriter;
  }

  /** Returns how many rows there were. */
  public long drain(Iterator<InternalRow> rows, RowFeed feed) {
    Optional<InputCheck> check =
        Shape.of(schema).filter(unused -> task.verifying()).map(InputCheck::new);
    RowSink watcher = check.map(InputCheck::watcher).orElse(null);
    RowSink router = ViewRouter.of(task).through(dataWriter);
    RowSink sink =
        RowSink.of(
            (columns, from, to) -> {
              task.readBatches();
              router.write(columns, from, to);
              count += to - from;
              if (watcher != null) {
                watcher.write(columns, from, to);
              }
            },
            row -> {
              dataWriter.accept(row);
              count++;
              if (watcher != null) {
                watcher.write(row);
              }
            });
    feed.drain(rows, new ReadRequest(task, true, schema, sink, check.map(input -> input::expect)));
    check.ifPresent(InputCheck::compare);
    return count;
  }
}
