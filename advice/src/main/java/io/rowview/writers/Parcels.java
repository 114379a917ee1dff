package io.rowview.writers;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.column.RowSink;
import io.rowview.column.Shape;
import io.rowview.pack.SegmentFormat;
import io.rowview.pack.SegmentReader;
import io.rowview.pack.SegmentWriter;
import io.rowview.writers.Lane.Parcel;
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

/** Copies rows and columns, which their source will overwrite, into parcels for another thread. */
final class Parcels implements RowSink {
  private static final int ENOUGH_BYTES = 256 << 10;
  private static final int ROW_OVERHEAD = 64;

  private final StructType schema;
  private final Budget budget;
  private final Consumer<Parcel> post;
  private List<InternalRow> rows = new ArrayList<>();
  private long rowBytes;
  private @Nullable SegmentFormat format;
  private @Nullable SegmentWriter writer;

  Parcels(StructType schema, Budget budget, Consumer<Parcel> post) {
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
          post.accept(new Parcel(sink -> unpack(known, copy, sink), length));
        });
  }

  void flush() {
    flushTo(post);
  }

  void flushTo(Consumer<Parcel> receiver) {
    if (!rows.isEmpty()) {
      List<InternalRow> full = rows;
      long bytes = rowBytes;
      rows = new ArrayList<>();
      rowBytes = 0;
      receiver.accept(new Parcel(sink -> full.forEach(sink::write), bytes));
    }
  }

  private static void unpack(SegmentFormat format, byte[] segment, RowSink sink) {
    try (SegmentReader reader = new SegmentReader(format, sink)) {
      reader.read(segment, 0);
      reader.flush();
    }
  }
}
