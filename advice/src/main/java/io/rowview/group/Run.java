package io.rowview.group;

import io.rowview.column.RowSink;
import io.rowview.pack.SegmentFormat;
import io.rowview.pack.SegmentReader;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The rows of one key, in stock's order. Any thread may read a run, on its own. */
public final class Run {
  private final ChainStore store;
  private final int fieldCount;

  /** In place of a segment's row count: the record goes on with an unsafe row. */
  private static final int ROW_FOLLOWS = 0;

  /** Present if the records are segments, and not unsafe rows. */
  private final @Nullable SegmentFormat segments;

  final Chain chain = new Chain();
  long rows;

  Run(ChainStore store, int fieldCount, @Nullable SegmentFormat segments) {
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

  void append(UnsafeRow row) {
    Object base = row.getBaseObject();
    if (segments == null) {
      store.appendRecord(chain, base, row.getBaseOffset(), row.getSizeInBytes());
    } else {
      store.appendRecord(chain, ROW_FOLLOWS, base, row.getBaseOffset(), row.getSizeInBytes());
    }
    rows++;
  }

  ChainReader open() {
    return new ChainReader(store, chain, false);
  }

  private void write(RowSink sink, long records, boolean draining) {
    UnsafeRow row = new UnsafeRow(fieldCount);
    try (ChainReader reader = new ChainReader(store, chain, draining)) {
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
