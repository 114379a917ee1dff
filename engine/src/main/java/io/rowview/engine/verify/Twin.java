package io.rowview.engine.verify;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import org.apache.spark.sql.catalyst.InternalRow;

/** Spark's own writer of the same file as an encoder's, whose bytes are only compared. */
public interface Twin extends RowSink, AutoCloseable {
  /** For a task that is not being verified. */
  Twin NONE =
      new Twin() {
        @Override
        public void write(InternalRow row) {}

        @Override
        public void write(Column[] columns, int from, int to) {}

        @Override
        public void compare() {}

        @Override
        public void close() {}
      };

  /** Throws a {@link Mismatch}. The real file must be closed. */
  void compare();

  @Override
  void close();
}
