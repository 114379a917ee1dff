package io.rowview.engine.read;

import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;

/**
 * How a stage that only passes columns through makes its rows from batches.
 *
 * @param fields for each field of a row, its column of the batch
 */
public record ColumnMapping(List<Origin> fields) {
  /**
   * Where one field comes from.
   *
   * @param nullable whether Spark asks the vector for nulls
   * @param emptyIsNull whether an empty string becomes null, as it does in a partition column
   */
  public record Origin(int column, boolean nullable, boolean emptyIsNull) {}

  /** Spark's own code for this mapping, to rows of this shape. */
  UnsafeProjection projectionTo(Shape row) {
    return Expressions.projection(
        IntStream.range(0, fields.size())
            .<Expression>mapToObj(
                i -> {
                  Origin origin = fields.get(i);
                  Expression read =
                      new BoundReference(origin.column(), row.child(i).type(), origin.nullable());
                  return origin.emptyIsNull() ? new Empty2Null(read) : read;
                })
            .toList());
  }
}
