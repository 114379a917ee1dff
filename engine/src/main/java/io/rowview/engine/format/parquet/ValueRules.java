package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructType;

/** How the code between Spark's rows and parquet-java's columns treats a file's values. */
public abstract sealed class ValueRules permits SparkRules, IcebergRules {
  private final StructType schema;

  ValueRules(StructType schema) {
    this.schema = schema;
  }

  final StructType schema() {
    return schema;
  }

  /** An element is a value that lies directly in a list or a map. */
  abstract Conversion conversionOf(Shape shape, PrimitiveType type, boolean element);

  abstract NullRule nullRuleOf(Type field, boolean isKey);

  /** Whether the repeated field of this list is the element itself. */
  abstract boolean hasTwoLevels(Shape list);

  /** Whether the nulls of a missing group reach parquet-java's columns late. */
  abstract boolean holdsNullsBack();

  /** Whether the file's writer wants {@link FloatCounts}. */
  abstract boolean countsFloats();
}
