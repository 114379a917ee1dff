package io.rowview.engine.write.threads;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import io.rowview.engine.spill.segment.SegmentWriter;
import io.rowview.engine.write.threads.FileWriterThread.QueuedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SizeEstimator;
import org.jspecify.annotations.Nullable;

/** Copies rows and columns, which their source will overwrite, for another thread. */
final class RowCopier implements RowSink {
  private static final int ENOUGH_BYTES = 256 << 10;
  private static final int ROW_OVERHEAD = 64;

  private final StructType schema;
  private final Budget budget;
  private final Consumer<QueuedRows> post;
  private List<InternalRow> rows = new ArrayList<>();
  private long rowBytes;
  private @Nullable SegmentFormat format;
  private @Nullable SegmentWriter writer;

  RowCopier(StructType schema, Budget budget, Consumer<QueuedRows> post) {
    this.budget = budget;
    this.schema = schema;
    this.post = post;
  }

  @Override
  public void write(InternalRow row) {
    InternalRow copy = row.copy();
    rows.add(copy);
    rowBytes +=
        ROW_OVERHEAD
            + (copy instanceof UnsafeRow unsafe
                ? unsafe.getSizeInBytes()
                : SizeEstimator.estimate(copy));
    if (rowBytes >= ENOUGH_BYTES) {
      flush();
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    flush();
    if (format == null || writer == null) {
      format = SegmentFormat.plain(Shape.of(schema).orElseThrow(), budget);
      writer = new SegmentWriter(format);
    }
    SegmentFormat known = format;
    writer.use(columns);
    writer.write(
        IntStream.range(from, to).toArray(),
        0,
        to - from,
        (segment, length) -> {
          byte[] copy = Arrays.copyOf(segment, length + SegmentReader.PADDING);
          post.accept(new QueuedRows(sink -> unpack(known, copy, sink), length));
        });
  }

  void flush() {
    flushTo(post);
  }

  void flushTo(Consumer<QueuedRows> receiver) {
    if (!rows.isEmpty()) {
      List<InternalRow> full = rows;
      long bytes = rowBytes;
      rows = new ArrayList<>();
      rowBytes = 0;
      receiver.accept(new QueuedRows(sink -> full.forEach(sink::write), bytes));
    }
  }

  private static void unpack(SegmentFormat format, byte[] segment, RowSink sink) {
    try (SegmentReader reader = new SegmentReader(format, sink)) {
      reader.read(segment, 0);
      reader.flush();
    }
  }
}
