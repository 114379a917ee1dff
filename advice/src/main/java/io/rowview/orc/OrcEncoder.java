package io.rowview.orc;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.column.Shape;
import io.rowview.host.Private;
import io.rowview.orc.fill.BatchFiller;
import io.rowview.orc.tree.TreeTuner;
import io.rowview.source.RowGatherer;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.orc.Writer;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcMapreduceRecordWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Writes one ORC file from rows and columns, in place of ORC's record writer. */
final class OrcEncoder extends OrcMapreduceRecordWriter<OrcStruct> implements ColumnSink {
  private final Writer file;
  private final BatchFiller filler;
  private final RowGatherer gatherer;
  private final WriteTask task;
  private final Twin twin;

  private long rows;
  private long nanos;

  /** Set once the batch cannot be trusted: it was left half filled, or the file is closed. */
  private boolean ended;

  OrcEncoder(Writer file, Shape row, int batchRows, int batchElements, WriteTask task, Twin twin) {
    super(file, 1);
    this.file = file;
    this.task = task;
    this.twin = twin;
    this.filler =
        new BatchFiller(row, file.getSchema(), TreeTuner.tune(file), batchRows, batchElements);
    this.gatherer = new RowGatherer(row, this::encode);
  }

  void add(InternalRow row) {
    gatherer.add(row);
    twin.write(row);
  }

  /** Spark calls this after each {@link #add}, with nothing. */
  @Override
  public void write(NullWritable key, @Nullable OrcStruct nothing) {}

  @Override
  public void write(Column[] columns, int from, int to) {
    gatherer.flush();
    encode(columns, from, to);
    twin.write(columns, from, to);
  }

  @Override
  public void close(TaskAttemptContext context) throws IOException {
    long start = System.nanoTime();
    long before = nanos;
    try (twin) {
      boolean whole = !ended;
      try (file) {
        if (whole) {
          gatherer.flush();
          filler.drainTo(file);
        }
      }
      if (whole) {
        twin.compare();
      }
    } finally {
      ended = true;
      task.encoded(rows);
      task.spent(WriteTask.Stage.ENCODE, before + System.nanoTime() - start);
      rows = 0;
      nanos = 0;
    }
  }

  private void encode(Column[] columns, int from, int to) {
    if (ended) {
      throw new IllegalStateException("The ORC file is closed, or an earlier write to it failed");
    }
    long start = System.nanoTime();
    ended = true;
    try {
      for (int next = from; next < to; next = filler.fill(columns, next, to)) {
        // Like stock, hold a full batch until another row comes.
        if (filler.isFull()) {
          filler.drainTo(file);
        }
      }
    } catch (IOException failure) {
      throw Private.rethrow(failure);
    }
    ended = false;
    rows += to - from;
    nanos += System.nanoTime() - start;
  }
}
