package io.rowview.engine.source;

import io.rowview.engine.column.Shape;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** Is shown each value that has been decoded for a library, beside that of the library's reader. */
@FunctionalInterface
public interface DecodingWatcher {
  void decoded(Shape shape, SpecializedGetters ours, SpecializedGetters stock, int ordinal);
}
