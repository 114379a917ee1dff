package io.rowview.route;

import io.rowview.column.ColumnSink;
import io.rowview.column.Shape;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.source.BatchReader;
import io.rowview.stage.BatchSource;
import io.rowview.stage.Passage;
import io.rowview.task.WriteTask;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** Reads a source's batches as columns, and reports the time that the source takes. */
final class BatchFeed {
  private final WriteTask task;
  private final BatchSource source;
  private final BatchReader reader;
  private long sinkNanos;

  BatchFeed(WriteTask task, WriteJob job, BatchSource source, Passage passage) {
    this.task = task;
    this.source = source;
    this.reader = new BatchReader(Shape.of(job.schema()).orElseThrow(), passage);
  }

  boolean hasRows() {
    return source.hasRows();
  }

  void drainInto(ColumnSink sink) {
    ColumnSink timed =
        (columns, from, to) -> {
          long start = System.nanoTime();
          sink.write(columns, from, to);
          sinkNanos += System.nanoTime() - start;
        };
    long start = System.nanoTime();
    source.forEach(batch -> read(batch, timed));
    task.spent(WriteTask.Stage.READ, System.nanoTime() - start - sinkNanos);
  }

  /** The stage's own rows. The sink gets the same batches as these are pulled. */
  Iterator<InternalRow> alongsideSpark(ColumnSink sink) {
    return source.alongsideSpark(batch -> read(batch, sink));
  }

  private void read(ColumnarBatch batch, ColumnSink sink) {
    task.used(Patch.VIEWS);
    reader.read(batch, sink);
  }
}
