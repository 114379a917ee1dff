package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;

/** What Spark's write support does to each type's values. Rebasing is left to its own functions. */
final class Conversions {
  private static final int THOUSAND = 1000;

  private Conversions() {}

  static Conversion of(
      Shape shape, PrimitiveType type, boolean element, SparkRules.Rebasing rebasing) {
    if (shape.type() instanceof DateType) {
      return new Conversion(
          RebaseDateTime.lastSwitchGregorianDay(), Long.MAX_VALUE, rebasing.dates());
    }
    if (shape.type() instanceof TimestampType) {
      return timestamp(type, rebasing);
    }
    if (type.getLogicalTypeAnnotation() instanceof TimeLogicalTypeAnnotation time
        && time.getUnit() == TimeUnit.MICROS) {
      return Conversion.always(nanos -> Math.floorDiv(nanos, THOUSAND));
    }
    return shape.kind() == Kind.DECIMAL ? decimal(shape, type, element) : Conversion.NONE;
  }

  private static Conversion timestamp(PrimitiveType type, SparkRules.Rebasing rebasing) {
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

  /** A value with too many digits, as a damaged file can hold, fails or loses its upper bytes. */
  static Conversion decimal(Shape shape, PrimitiveType type, boolean element) {
    int bytes =
        switch (type.getPrimitiveTypeName()) {
          case INT32 -> Integer.BYTES;
          case INT64 -> Long.BYTES;
          default -> type.getTypeLength();
        };
    if (bytes == Long.BYTES && !element) {
      return Conversion.NONE;
    }
    int spare = Long.SIZE - bytes * Byte.SIZE;
    long largest = BigInteger.TEN.pow(shape.precision()).longValue() - 1;
    return new Conversion(
        -largest,
        largest,
        unscaled -> {
          if (element) {
            Decimals.checkElement(shape, unscaled);
          }
          return unscaled << spare >> spare;
        });
  }
}
