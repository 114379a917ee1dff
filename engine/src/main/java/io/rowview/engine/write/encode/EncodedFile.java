package io.rowview.engine.write.encode;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.task.TaskCounters;
import io.rowview.engine.write.Write;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** A file that an encoder of ours writes, from rows and columns in any mix. */
public final class EncodedFile implements FileSink {
  private final Write write;
  private final Object writer;
  private final String path;
  private final UnaryOperator<InternalRow> toShape;
  private final Shape shape;

  /** Made for the first row, since most files get only columns. */
  private @Nullable RowGatherer gatherer;

  /** Absent once the file is closed, since the host may keep its writer for longer. */
  private @Nullable FileEncoder encoder;

  private @Nullable RowSink observer;
  private boolean failed;
  private long rows;
  private long nanos;

  /** The writer is the stock one whose file this is, by which the task's open files know it. */
  public EncodedFile(
      Write write,
      Object writer,
      String path,
      Shape row,
      UnaryOperator<InternalRow> toShape,
      FileEncoder encoder) {
    this.toShape = toShape;
    this.path = path;
    this.write = write;
    this.writer = writer;
    this.encoder = encoder;
    this.shape = row;
  }

  @Override
  public void write(InternalRow row) {
    if (gatherer == null) {
      gatherer =
          new RowGatherer(shape, RowSink.of(this::encode, this::encode), write.task().budget());
    }
    gatherer.add(toShape.apply(row));
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    flush();
    encode(columns, from, to);
  }

  @Override
  public boolean showEncodedTo(RowSink newObserver) {
    observer = newObserver;
    return true;
  }

  @Override
  public void flush() {
    if (gatherer != null) {
      gatherer.flush();
    }
  }

  @Override
  public void abandon() {
    failed = true;
    close();
  }

  @Override
  public void close() {
    FileEncoder closing = encoder;
    if (closing == null) {
      return;
    }
    try {
      if (!failed) {
        flush();
      }
    } finally {
      encoder = null;
      observer = null;
      write.openFiles().remove(writer);
      if (gatherer != null) {
        gatherer.close();
      }
      end(closing);
    }
  }

  private void end(FileEncoder closing) {
    long start = System.nanoTime();
    try {
      if (failed) {
        closing.abandon();
      } else {
        closing.close();
        write.encoded(rows);
      }
    } catch (IOException | InterruptedException failure) {
      throw Unchecked.rethrow(failure);
    } finally {
      write.task().counters().spent(TaskCounters.Phase.ENCODE, nanos + System.nanoTime() - start);
    }
  }

  private void encode(Column[] columns, int from, int to) {
    encode(to - from, open -> open.write(columns, from, to));
  }

  private void encode(InternalRow row) {
    encode(1, open -> open.write(row));
  }

  private void encode(int count, Consumer<RowSink> step) {
    if (encoder == null || failed) {
      throw new IllegalStateException(path + " is closed, or an earlier write to it has failed");
    }
    long start = System.nanoTime();
    try {
      step.accept(encoder);
      if (observer != null) {
        step.accept(observer);
      }
    } catch (Throwable failure) {
      failed = true;
      write.openFiles().noteFailure();
      throw failure;
    }
    rows += count;
    nanos += System.nanoTime() - start;
  }
}
