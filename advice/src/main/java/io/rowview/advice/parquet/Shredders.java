package io.rowview.advice.parquet;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantSchema;
import org.apache.spark.unsafe.types.VariantVal;

/** Spark's own shredding of variants. Spark 3.5 has none, and never loads this class. */
final class Shredders {
  private Shredders() {}

  static Optional<UnaryOperator<Object>> of(DataType given, DataType stored) {
    if (!(given instanceof VariantType && stored instanceof StructType parts)) {
      return Optional.empty();
    }
    VariantSchema schema = SparkShreddingUtils.buildVariantSchema(parts);
    return Optional.of(
        value -> {
          VariantVal variant = (VariantVal) value;
          return SparkShreddingUtils.castShredded(
              new Variant(variant.getValue(), variant.getMetadata()), schema);
        });
  }
}
