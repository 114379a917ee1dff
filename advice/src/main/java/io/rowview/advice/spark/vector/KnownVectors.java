package io.rowview.advice.spark.vector;

import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.VectorLayouts;
import java.util.Optional;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/** The layouts of Spark's own vectors, and of Arrow's. */
public final class KnownVectors implements VectorLayouts {
  @Override
  public Optional<RawVector> of(ColumnVector vector, Shape shape) {
    return Optional.ofNullable(
        vector instanceof WritableColumnVector own
            ? SparkVectors.describe(own, shape)
            : ArrowVectors.describe(vector, shape));
  }
}
