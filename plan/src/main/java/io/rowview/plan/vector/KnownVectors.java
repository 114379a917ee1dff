package io.rowview.plan.vector;

import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.task.Task;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * The layouts of Spark's own vectors, of Arrow's and of Iceberg's.
 *
 * @param knownIceberg whether a class of Iceberg's is from a build that the matrix vouches for
 */
public record KnownVectors(Predicate<Class<?>> knownIceberg) implements VectorLayouts {
  public KnownVectors(Task task) {
    this(task.policy()::knowsIcebergOf);
  }

  @Override
  public Optional<RawVector> of(ColumnVector vector, Shape shape) {
    if (vector instanceof WritableColumnVector own) {
      return Optional.ofNullable(SparkVectors.describe(own, shape));
    }
    return Optional.ofNullable(ArrowVectors.describe(vector, shape))
        .or(() -> Optional.ofNullable(IcebergVectors.describe(vector, shape)));
  }

  @Override
  public Optional<Filtered> filtered(ColumnVector vector) {
    return IcebergVectors.filtered(vector);
  }

  @Override
  public boolean isConstant(ColumnVector vector) {
    return VectorLayouts.super.isConstant(vector)
        || (IcebergVectors.isConstant(vector) && knownIceberg.test(vector.getClass()));
  }
}
