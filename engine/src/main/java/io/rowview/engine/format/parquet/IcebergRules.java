package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.types.StructType;

/** What Iceberg's value writers do. They write to parquet-java's columns directly. */
public final class IcebergRules extends ValueRules {
  public IcebergRules(StructType schema) {
    super(schema);
  }

  /** Dates and times go into the file as Spark holds them. */
  @Override
  Conversion conversionOf(Shape shape, PrimitiveType type, boolean element) {
    return shape.kind() == Kind.DECIMAL
        ? Conversions.decimal(shape, type, element)
        : Conversion.NONE;
  }

  @Override
  NullRule nullRuleOf(Type field, boolean isKey) {
    return field.isRepetition(Repetition.OPTIONAL) ? NullRule.OMIT : NullRule.DEREFERENCED;
  }

  @Override
  boolean hasTwoLevels(Shape list) {
    return false;
  }

  @Override
  boolean holdsNullsBack() {
    return false;
  }

  @Override
  boolean countsFloats() {
    return true;
  }
}
