package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructType;

/** How the code between Spark's rows and parquet-java's columns treats a file's values. */
public sealed interface ValueRules permits SparkRules, IcebergRules {
  StructType schema();

  /** An element is a value that lies directly in a list or a map. */
  Conversion conversionOf(Shape shape, PrimitiveType type, boolean element);

  NullRule nullRuleOf(Type field, boolean isKey);

  /** Whether the repeated field of this list is the element itself. */
  boolean hasTwoLevels(Shape list);

  /** Whether the nulls of a missing group reach parquet-java's columns late. */
  boolean holdsNullsBack();

  /** Whether the file's writer wants {@link FloatCounts}. */
  boolean countsFloats();
}
