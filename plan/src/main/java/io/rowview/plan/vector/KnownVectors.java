package io.rowview.plan.vector;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * The layouts of Spark's own vectors, of Arrow's and of Iceberg's.
 *
 * @param knownIceberg whether a class of Iceberg's is from a build that the matrix vouches for
 * @param mayUse without a feature, its columns are read through their getters
 */
public record KnownVectors(Predicate<Class<?>> knownIceberg, Predicate<Feature> mayUse)
    implements VectorLayouts {
  public KnownVectors(Task task) {
    this(task.policy()::knowsIcebergOf, task::mayUse);
  }

  @Override
  public Optional<RawVector> of(ColumnVector vector, Shape shape) {
    if ((!shape.children().isEmpty() && !mayUse.test(Feature.NESTED_COLUMNS))
        || (shape.has(KnownVectors::isStoredAsBinary) && !mayUse.test(Feature.BINARY_COLUMNS))
        || (vector instanceof ArrowColumnVector && !mayUse.test(Feature.ARROW_COLUMNS))) {
      return Optional.empty();
    }
    if (vector instanceof WritableColumnVector own) {
      return Optional.ofNullable(SparkVectors.describe(own, shape));
    }
    return Optional.ofNullable(ArrowVectors.describe(vector, shape))
        .or(() -> Optional.ofNullable(IcebergVectors.describe(vector, shape)));
  }

  private static boolean isStoredAsBinary(Shape node) {
    return node.kind() == Kind.WIDE_DECIMAL || node.kind() == Kind.VARIANT || node.isBinary();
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
