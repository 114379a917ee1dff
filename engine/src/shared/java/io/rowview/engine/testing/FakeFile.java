package io.rowview.engine.testing;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** An open file in memory. */
public final class FakeFile implements FileSink {
  public final List<InternalRow> rows = new ArrayList<>();

  /** How many of the rows came as columns. */
  public int rowsInColumns;

  public boolean closed;
  public boolean abandoned;
  public Runnable beforeWrite = () -> {};

  private final RowSink collector;

  public FakeFile(StructType schema) {
    collector = Batches.collecting(schema, rows);
  }

  @Override
  public void write(InternalRow row) {
    beforeWrite.run();
    collector.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    beforeWrite.run();
    collector.write(columns, from, to);
    rowsInColumns += to - from;
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    closed = true;
  }

  @Override
  public void abandon() {
    abandoned = true;
  }
}
