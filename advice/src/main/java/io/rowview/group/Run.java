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
    write(sink, Long.MAX_VALUE);
  }

  /** Writes the first row, and perhaps some more. */
  public void writeStartTo(RowSink sink) {
    write(sink, 1);
  }

  void append(UnsafeRow row) {
    store.appendRecord(chain, row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes());
    rows++;
  }

  ChainReader open() {
    return new ChainReader(store, chain);
  }

  private void write(RowSink sink, long records) {
    try (ChainReader reader = open()) {
      if (segments == null) {
        UnsafeRow row = new UnsafeRow(fieldCount);
        for (long i = 0; i < records && reader.next(); i++) {
          sink.write(reader.point(row, 0));
        }
      } else {
        SegmentReader columns = new SegmentReader(segments, sink);
        for (long i = 0; i < records && reader.next(); i++) {
          columns.read(reader.buffer(), reader.start());
        }
        columns.flush();
      }
    }
  }
}
