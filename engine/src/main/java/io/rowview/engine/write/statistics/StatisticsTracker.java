package io.rowview.engine.write.statistics;

import io.rowview.engine.column.FileSink;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * A table's tracker of one task's files, which would look at each row, and is given the results
 * instead. Values are Spark's objects, in the order of {@link #statistics}.
 */
public interface StatisticsTracker {
  List<Statistic> statistics();

  /** Returns what must wrap the sink of this file's data columns, if it still wants to see rows. */
  default UnaryOperator<FileSink> watching(String path) {
    return UnaryOperator.identity();
  }

  /** Replaces what it has of a file that it has been told of, and has not yet closed. */
  void record(String path, List<@Nullable Object> values);

  List<@Nullable Object> recorded(String path);

  /** Another tracker of the table's, which knows only this file. */
  StatisticsTracker twinFor(String path);

  /** Has the table's own code look at a row. */
  void show(String path, InternalRow row);
}
