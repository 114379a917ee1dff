package io.rowview.advice.parquet;

import io.rowview.engine.format.parquet.SparkRules;
import io.rowview.engine.format.parquet.ValueRules;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** The settings that Spark's {@code ParquetWriteSupport} has taken for a file. */
@Serves(Patch.PARQUET)
final class SparkWriteSupport {
  private static final HostField SCHEMA = HostField.of(ParquetWriteSupport.class, "schema");
  private static final HostField LEGACY =
      HostField.of(ParquetWriteSupport.class, "writeLegacyParquetFormat");
  private static final HostField DATE_REBASE =
      HostField.of(ParquetWriteSupport.class, "dateRebaseFunc");
  private static final HostField TIMESTAMP_REBASE =
      HostField.of(ParquetWriteSupport.class, "timestampRebaseFunc");
  private static final HostField INT96_REBASE =
      HostField.of(ParquetWriteSupport.class, "int96RebaseFunc");

  private SparkWriteSupport() {}

  static StructType schemaOf(Object support) {
    return (StructType) SCHEMA.get(support);
  }

  static ValueRules rulesOf(Object support, StructType stored, boolean validating) {
    Function1<?, ?> dates = (Function1<?, ?>) DATE_REBASE.get(support);
    return new SparkRules(
        stored,
        (Boolean) LEGACY.get(support),
        validating,
        new SparkRules.Rebasing(
            days -> dates.apply$mcII$sp((int) days),
            ((Function1<?, ?>) TIMESTAMP_REBASE.get(support))::apply$mcJJ$sp,
            ((Function1<?, ?>) INT96_REBASE.get(support))::apply$mcJJ$sp));
  }
}
