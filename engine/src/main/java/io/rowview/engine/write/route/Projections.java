package io.rowview.engine.write.route;

import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Spark's projection of some fields into an unsafe row. Making one is dear, so files share them.
 */
final class Projections {
  private final List<Expression> fields;
  private final Queue<UnsafeProjection> idle = new ConcurrentLinkedQueue<>();

  Projections(Shape row, int[] ordinals) {
    StructField[] all = ((StructType) row.type()).fields();
    this.fields =
        Arrays.stream(ordinals)
            .<Expression>mapToObj(i -> new BoundReference(i, all[i].dataType(), all[i].nullable()))
            .toList();
  }

  Lease lease() {
    return new Lease();
  }

  /** One thread's use of a projection, which is taken when the first row comes. */
  final class Lease {
    private @Nullable UnsafeProjection projection;

    UnsafeRow apply(InternalRow row) {
      if (projection == null) {
        projection =
            Objects.requireNonNullElseGet(idle.poll(), () -> Expressions.projection(fields));
      }
      return projection.apply(row);
    }

    void release() {
      if (projection != null) {
        idle.add(projection);
        projection = null;
      }
    }
  }
}
