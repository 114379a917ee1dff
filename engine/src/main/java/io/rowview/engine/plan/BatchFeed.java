package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** Reads a source's batches as columns, and reports the time that the source takes. */
final class BatchFeed {
  private final WriteTask task;
  private final BatchSource source;
  private final BatchReader reader;
  private long sinkNanos;

  BatchFeed(WriteTask task, WriteJob job, BatchSource source) {
    this.task = task;
    this.source = source;
    this.reader =
        new BatchReader(
            Shape.of(job.schema()).orElseThrow(),
            source.mapping(),
            source.layouts(),
            task.budget());
  }

  void drainInto(RowSink sink) {
    RowSink timed = RowSink.timed(sink, nanos -> sinkNanos += nanos);
    long start = System.nanoTime();
    source.forEach(batch -> read(batch, timed));
    task.spent(WriteTask.Phase.READ, System.nanoTime() - start - sinkNanos);
  }

  /** The stage's own rows. The sink gets the same batches as these are pulled. */
  Iterator<InternalRow> alongsideSpark(RowSink sink) {
    return source.alongsideSpark(batch -> read(batch, sink));
  }

  private void read(ColumnarBatch batch, RowSink sink) {
    task.used(Patch.VIEWS);
    reader.read(batch, sink);
  }
}
