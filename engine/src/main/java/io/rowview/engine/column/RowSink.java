package io.rowview.engine.column;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Takes rows one at a time or a column at a time, in any mix, and keeps no reference. */
public interface RowSink extends ColumnSink {
  void write(InternalRow row);

  /** The group stays readable until the task ends. */
  default void writeGroup(Group group) {
    group.writeTo(this);
  }

  static RowSink of(ColumnSink forColumns, Consumer<InternalRow> forRows) {
    return new RowSink() {
      @Override
      public void write(Column[] columns, int from, int to) {
        forColumns.write(columns, from, to);
      }

      @Override
      public void write(InternalRow row) {
        forRows.accept(row);
      }
    };
  }

  /** Gives all to this sink, and then to the other. */
  default RowSink and(RowSink other) {
    return of(
        (columns, from, to) -> {
          write(columns, from, to);
          other.write(columns, from, to);
        },
        row -> {
          write(row);
          other.write(row);
        });
  }

  /** Tells how many rows each call has. */
  static RowSink counted(RowSink sink, LongConsumer counter) {
    return of((columns, from, to) -> counter.accept(to - from), row -> counter.accept(1)).and(sink);
  }

  /** Tells how many nanoseconds each call takes. */
  static RowSink timed(RowSink sink, LongConsumer spent) {
    Consumer<Runnable> timing =
        call -> {
          long start = System.nanoTime();
          call.run();
          spent.accept(System.nanoTime() - start);
        };
    return of(
        (columns, from, to) -> timing.accept(() -> sink.write(columns, from, to)),
        row -> timing.accept(() -> sink.write(row)));
  }
}
