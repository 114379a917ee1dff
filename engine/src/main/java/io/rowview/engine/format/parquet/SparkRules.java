package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/**
 * What Spark's write support, and parquet-java's record consumer, have been set to do.
 *
 * @param legacy whether lists and decimals are laid out as in Spark 1.4
 */
public record SparkRules(StructType schema, boolean legacy, boolean validating, Rebasing rebasing)
    implements ValueRules {
  private static final int THOUSAND = 1000;

  /** Spark's own functions from its calendar to the file's. */
  public record Rebasing(
      LongUnaryOperator dates, LongUnaryOperator timestamps, LongUnaryOperator int96) {}

  @Override
  public Conversion conversionOf(Shape shape, PrimitiveType type, boolean element) {
    if (shape.type() instanceof DateType) {
      return new Conversion(
          RebaseDateTime.lastSwitchGregorianDay(), Long.MAX_VALUE, rebasing.dates());
    }
    if (shape.type() instanceof TimestampType) {
      return timestamp(type);
    }
    if (type.getLogicalTypeAnnotation() instanceof TimeLogicalTypeAnnotation time
        && time.getUnit() == TimeUnit.MICROS) {
      return Conversion.always(nanos -> Math.floorDiv(nanos, THOUSAND));
    }
    return shape.kind() == Kind.DECIMAL
        ? Conversion.ofDecimal(shape, type, element)
        : Conversion.NONE;
  }

  @Override
  public NullRule nullRuleOf(Type field, boolean isKey) {
    if (isKey || field.isRepetition(Repetition.REPEATED)) {
      return NullRule.UNASKED;
    }
    return validating && field.isRepetition(Repetition.REQUIRED) ? NullRule.INVALID : NullRule.OMIT;
  }

  @Override
  public boolean hasTwoLevels(Shape list) {
    return legacy && !list.child(0).nullable();
  }

  @Override
  public boolean holdsNullsBack() {
    return true;
  }

  @Override
  public boolean countsFloats() {
    return false;
  }

  private Conversion timestamp(PrimitiveType type) {
    LongUnaryOperator rebase =
        type.getPrimitiveTypeName() == PrimitiveTypeName.INT96
            ? rebasing.int96()
            : rebasing.timestamps();
    if (type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp
        && timestamp.getUnit() == TimeUnit.MILLIS) {
      return Conversion.always(micros -> Math.floorDiv(rebase.applyAsLong(micros), THOUSAND));
    }
    return new Conversion(RebaseDateTime.lastSwitchGregorianTs(), Long.MAX_VALUE, rebase);
  }
}
