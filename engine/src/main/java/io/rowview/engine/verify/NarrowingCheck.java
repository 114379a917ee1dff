package io.rowview.engine.verify;

import io.rowview.engine.host.Expressions;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;

/**
 * Gives the code above a scan whole rows again, so that it makes Spark's own of them. It would make
 * the same computed fields of the narrow rows if those agree in all that it looks at.
 */
final class NarrowingCheck implements UnaryOperator<InternalRow> {
  private final UnaryOperator<InternalRow> narrow;
  private final UnaryOperator<InternalRow> whole;
  private final UnsafeProjection ofNarrow;
  private final UnsafeProjection ofWhole;

  NarrowingCheck(
      StructType schema,
      UnaryOperator<InternalRow> narrow,
      UnaryOperator<InternalRow> whole,
      Supplier<Set<Integer>> lookedAt) {
    this.narrow = narrow;
    this.whole = whole;
    List<Expression> fields;
    try {
      fields =
          lookedAt.get().stream()
              .<Expression>map(i -> new BoundReference(i, schema.fields()[i].dataType(), true))
              .toList();
    } catch (IllegalStateException unknown) {
      throw Mismatch.ofInput(String.valueOf(unknown.getMessage()));
    }
    ofNarrow = Expressions.projection(fields);
    ofWhole = Expressions.projection(fields);
  }

  @Override
  public InternalRow apply(InternalRow read) {
    InternalRow row = whole.apply(read);
    if (!ofWhole.apply(row).equals(ofNarrow.apply(narrow.apply(read)))) {
      throw Mismatch.ofInput("a filter or an expression is given other values of the scan");
    }
    return row;
  }
}
