package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import java.util.Optional;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Knows where some classes of vector keep their values. All others are read through getters. */
@FunctionalInterface
public interface VectorLayouts {
  VectorLayouts NONE = (vector, shape) -> Optional.empty();

  /** Nothing, unless the vector and all its children are of exactly known classes. */
  Optional<RawVector> of(ColumnVector vector, Shape shape);

  /** A vector that shows some positions of a column of ours. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Filtered(Column column, int[] positions) {}

  default Optional<Filtered> filtered(ColumnVector vector) {
    return Optional.empty();
  }

  /** Whether the vector is known to give one value at every position. */
  default boolean isConstant(ColumnVector vector) {
    return vector.getClass() == ConstantColumnVector.class;
  }
}
