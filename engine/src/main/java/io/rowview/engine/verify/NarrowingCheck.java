package io.rowview.engine.verify;

import io.rowview.engine.host.Expressions;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;

/**
 * Checks that a scan's narrow row has Spark's values in the fields that the code above looks at.
 */
public final class NarrowingCheck {
  private final UnsafeProjection ofNarrow;
  private final UnsafeProjection ofWhole;

  public NarrowingCheck(StructType schema, Set<Integer> lookedAt) {
    List<Expression> fields =
        lookedAt.stream()
            .<Expression>map(i -> new BoundReference(i, schema.fields()[i].dataType(), true))
            .toList();
    ofNarrow = Expressions.projection(fields);
    ofWhole = Expressions.projection(fields);
  }

  /** Throws a {@link Mismatch}. */
  public void compare(InternalRow narrow, InternalRow whole) {
    if (!ofWhole.apply(whole).equals(ofNarrow.apply(narrow))) {
      throw Mismatch.of(
          "the task's input", "a filter or an expression is given other values of the scan");
    }
  }
}
