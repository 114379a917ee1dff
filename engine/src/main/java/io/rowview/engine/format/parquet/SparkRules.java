package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.types.StructType;

/** What Spark's write support, and parquet-java's record consumer, have been set to do. */
public final class SparkRules extends ValueRules {
  /** Spark's own functions from its calendar to the file's. */
  public record Rebasing(
      LongUnaryOperator dates, LongUnaryOperator timestamps, LongUnaryOperator int96) {}

  private final boolean legacy;
  private final boolean validating;
  private final Rebasing rebasing;

  /** In the legacy layout, lists and decimals are as in Spark 1.4. */
  public SparkRules(StructType schema, boolean legacy, boolean validating, Rebasing rebasing) {
    super(schema);
    this.legacy = legacy;
    this.validating = validating;
    this.rebasing = rebasing;
  }

  @Override
  Conversion conversionOf(Shape shape, PrimitiveType type, boolean element) {
    return Conversions.of(shape, type, element, rebasing);
  }

  @Override
  NullRule nullRuleOf(Type field, boolean isKey) {
    if (isKey || field.isRepetition(Repetition.REPEATED)) {
      return NullRule.UNASKED;
    }
    return validating && field.isRepetition(Repetition.REQUIRED) ? NullRule.INVALID : NullRule.OMIT;
  }

  @Override
  boolean hasTwoLevels(Shape list) {
    return legacy && !list.child(0).nullable();
  }

  @Override
  boolean holdsNullsBack() {
    return true;
  }

  @Override
  boolean countsFloats() {
    return false;
  }
}
