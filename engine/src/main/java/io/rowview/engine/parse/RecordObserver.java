package io.rowview.engine.parse;

import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Is shown each record that has been parsed without Spark's parser. */
@FunctionalInterface
public interface RecordObserver {
  RecordObserver NONE = (record, row) -> {};

  /** The row is absent if a pushed filter has dropped it. */
  void parsed(TextRecord record, @Nullable InternalRow row);
}
