package io.rowview.engine.group;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.segment.SegmentFormat;
import io.rowview.engine.segment.SegmentReader;
import io.rowview.engine.view.RowView;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of one key, in stock's order. Any thread may read a run, on its own. */
public final class Run {
  private final RecordStore store;
  private final int fieldCount;

  /** In place of a segment's row count: the record goes on with an unsafe row. */
  private static final int ROW_FOLLOWS = 0;

  /** Present if the records are segments, and not unsafe rows. */
  private final @Nullable SegmentFormat segments;

  final RecordStream stream = new RecordStream();
  long rows;

  Run(RecordStore store, int fieldCount, @Nullable SegmentFormat segments) {
    this.store = store;
    this.fieldCount = fieldCount;
    this.segments = segments;
  }

  public long rows() {
    return rows;
  }

  public void writeTo(RowSink sink) {
    write(sink, Long.MAX_VALUE, false);
  }

  /** Writes the first row, and perhaps some more. */
  public void writeStartTo(RowSink sink) {
    write(sink, 1, false);
  }

  /** Writes the rows for the last time, and frees their memory. */
  void drainTo(RowSink sink) {
    write(sink, Long.MAX_VALUE, true);
  }

  /** The same rows as unsafe rows. This run may be left empty. */
  public Run asUnsafeRows(StructType schema) {
    if (segments == null) {
      return this;
    }
    Run converted = new Run(store, fieldCount, null);
    UnsafeProjection projection = UnsafeProjection.create(schema);
    drainTo(RowView.rowByRow(row -> converted.append(projection.apply(row))));
    return converted;
  }

  void append(UnsafeRow row) {
    Object base = row.getBaseObject();
    if (segments == null) {
      store.appendRecord(stream, base, row.getBaseOffset(), row.getSizeInBytes());
    } else {
      store.appendRecord(stream, ROW_FOLLOWS, base, row.getBaseOffset(), row.getSizeInBytes());
    }
    rows++;
  }

  RecordReader open() {
    return new RecordReader(store, stream, false);
  }

  /** For a run of nothing but segments. */
  void readInto(SegmentReader columns, boolean draining) {
    try (RecordReader reader = new RecordReader(store, stream, draining)) {
      while (reader.next()) {
        columns.read(reader.buffer(), reader.start());
      }
      columns.flush();
    }
  }

  private void write(RowSink sink, long records, boolean draining) {
    UnsafeRow row = new UnsafeRow(fieldCount);
    try (RecordReader reader = new RecordReader(store, stream, draining)) {
      if (segments == null) {
        for (long i = 0; i < records && reader.next(); i++) {
          sink.write(reader.point(row, 0));
        }
        return;
      }
      try (SegmentReader columns = new SegmentReader(segments, sink)) {
        for (long i = 0; i < records && reader.next(); i++) {
          if (reader.number() == ROW_FOLLOWS) {
            columns.flush();
            sink.write(reader.point(row, Integer.BYTES));
          } else {
            columns.read(reader.buffer(), reader.start());
          }
        }
        columns.flush();
      }
    }
  }
}
