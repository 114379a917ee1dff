package io.rowview.advice.spark.vector;

import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.VectorLayouts;
import java.util.Optional;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/** The layouts of Spark's own vectors, of Arrow's and of Iceberg's. */
public final class KnownVectors implements VectorLayouts {
  @Override
  public Optional<RawVector> of(ColumnVector vector, Shape shape) {
    if (vector instanceof WritableColumnVector own) {
      return Optional.ofNullable(SparkVectors.describe(own, shape));
    }
    return Optional.ofNullable(ArrowVectors.describe(vector, shape))
        .or(() -> Optional.ofNullable(IcebergVectors.describe(vector, shape)));
  }

  @Override
  public boolean isConstant(ColumnVector vector) {
    return VectorLayouts.super.isConstant(vector) || IcebergVectors.isConstant(vector);
  }
}
