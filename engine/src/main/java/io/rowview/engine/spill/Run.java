package io.rowview.engine.spill;

import io.rowview.engine.column.Group;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** The rows of one key, or of one range of a sort, in memory or on disk. */
public final class Run implements Group {
  private final RecordStore store;
  private final int fieldCount;

  /** In place of a segment's row count: the record goes on with an unsafe row. */
  private static final int ROW_FOLLOWS = 0;

  /** Present if the records are segments, and not unsafe rows. */
  private final @Nullable SegmentFormat segments;

  final RecordStream stream = new RecordStream();
  long rows;

  /** About what its segments would take in columns. */
  private long weight;

  private long positions;
  private int firstEpoch;

  public Run(RecordStore store, int fieldCount, @Nullable SegmentFormat segments) {
    this.store = store;
    this.fieldCount = fieldCount;
    this.segments = segments;
  }

  @Override
  public long rows() {
    return rows;
  }

  public long weight() {
    return weight;
  }

  /** For what its rows will take in columns beyond what is stored of them. */
  public void addWeight(long bytes) {
    weight += bytes;
  }

  /** The bytes that it has in memory and on disk. */
  public long length() {
    return stream.length();
  }

  @Override
  public void writeTo(RowSink sink) {
    write(sink, Long.MAX_VALUE, false);
  }

  @Override
  public void writeStartTo(RowSink sink) {
    write(sink, 1, false);
  }

  /** Writes the rows for the last time, and frees their memory. */
  void drainTo(RowSink sink) {
    write(sink, Long.MAX_VALUE, true);
  }

  public void append(UnsafeRow row) {
    Object base = row.getBaseObject();
    if (segments == null) {
      store.appendRecord(stream, base, row.getBaseOffset(), row.getSizeInBytes());
    } else {
      store.appendRecord(stream, ROW_FOLLOWS, base, row.getBaseOffset(), row.getSizeInBytes());
    }
    rows++;
  }

  /** Takes the segment that has just been written, and returns the number of its rows. */
  public int append(byte[] segment, int length, long itsPositions) {
    if (rows == 0) {
      firstEpoch = Objects.requireNonNull(segments).epoch();
    }
    store.appendRecord(stream, segment, Platform.BYTE_ARRAY_OFFSET, length);
    int added = SegmentFormat.rowsOf(segment, 0);
    rows += added;
    positions += itsPositions;
    weight += SegmentFormat.weightOf(length, itsPositions);
    return added;
  }

  /** Whether a segment may hold ids where a new one would hold values. Those cannot be joined. */
  public boolean hasOldSegments() {
    return segments != null && firstEpoch != segments.epoch();
  }

  /** About how many nodes a segment of a few rows has. Those beneath nulls are left out. */
  public long nodesPerRow() {
    return Math.max(1, Math.min(Objects.requireNonNull(segments).nodeCount(), positions / rows));
  }

  public long positions() {
    return positions;
  }

  public boolean hasSegments() {
    return weight > 0;
  }

  public RecordReader open(boolean draining) {
    return new RecordReader(store, stream, draining);
  }

  /** For a run of nothing but segments. */
  public void readInto(SegmentReader columns, boolean draining) {
    try (RecordReader reader = open(draining)) {
      while (reader.next()) {
        columns.read(reader.buffer(), reader.start());
      }
      columns.flush();
    }
  }

  Cursor cursor(RowSink sink, boolean draining) {
    return new Cursor(sink, draining);
  }

  private void write(RowSink sink, long records, boolean draining) {
    try (Cursor cursor = cursor(sink, draining)) {
      long read = 0;
      while (read < records && cursor.next()) {
        read++;
      }
      cursor.flush();
    }
  }

  /** Writes the run to a sink, record by record. Segments are joined until they are flushed. */
  final class Cursor implements AutoCloseable {
    private final RowSink sink;
    private final RecordReader reader;
    private final @Nullable SegmentReader columns;
    private final UnsafeRow row = new UnsafeRow(fieldCount);

    private Cursor(RowSink sink, boolean draining) {
      this.sink = sink;
      this.reader = open(draining);
      this.columns = segments == null ? null : new SegmentReader(segments, sink);
    }

    /** Returns false at the end. */
    boolean next() {
      if (!reader.next()) {
        return false;
      }
      if (columns != null && reader.number() != ROW_FOLLOWS) {
        columns.read(reader.buffer(), reader.start());
      } else {
        flush();
        sink.write(reader.point(row, columns == null ? 0 : Integer.BYTES));
      }
      return true;
    }

    void flush() {
      if (columns != null) {
        columns.flush();
      }
    }

    @Override
    public void close() {
      if (columns != null) {
        columns.close();
      }
      reader.close();
    }
  }
}
