package io.rowview.parquet;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.host.StockParquetWriter;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import java.io.IOException;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;

/** Takes the place of parquet-java's record writer in Spark's, for one file. */
final class EncodingRecordWriter extends RecordWriter<Void, InternalRow> implements ColumnSink {
  private final StockParquetWriter stock;
  private final ParquetEncoder encoder;
  private final WriteTask task;
  private final Twin twin;
  private final Runnable release;
  private boolean failed;
  private boolean closed;

  EncodingRecordWriter(
      StockParquetWriter stock,
      ParquetEncoder encoder,
      WriteTask task,
      Twin twin,
      Runnable release) {
    this.stock = stock;
    this.encoder = encoder;
    this.task = task;
    this.twin = twin;
    this.release = release;
  }

  @Override
  public void write(Void key, InternalRow row) {
    beginCall();
    encoder.write(row);
    twin.write(row);
    failed = false;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    beginCall();
    encoder.write(columns, from, to);
    twin.write(columns, from, to);
    failed = false;
  }

  @Override
  public void close(TaskAttemptContext context) throws IOException, InterruptedException {
    if (closed) {
      return;
    }
    closed = true;
    try (twin) {
      if (flush(context)) {
        long start = System.nanoTime();
        stock.recordWriter().close(context);
        task.spent(WriteTask.Stage.ENCODE, encoder.nanos() + System.nanoTime() - start);
        release.run();
        twin.compare();
      }
    }
  }

  /** Returns whether the file is whole. If not, it has been abandoned. */
  private boolean flush(TaskAttemptContext context) throws IOException, InterruptedException {
    boolean whole = false;
    try {
      if (!failed) {
        task.encoded(encoder.finish());
        whole = true;
      }
    } finally {
      if (!whole) {
        stock.abandon(context);
      }
    }
    return whole;
  }

  /** A call that throws leaves {@link #failed} set, and columns of unequal length behind it. */
  private void beginCall() {
    if (failed || closed) {
      throw new IllegalStateException("write to a Parquet file that is closed or has failed");
    }
    failed = true;
  }
}
