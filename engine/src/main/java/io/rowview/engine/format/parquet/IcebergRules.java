package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.values.Conversion;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.spark.sql.types.StructType;

/** What Iceberg's value writers do. They write to parquet-java's columns directly. */
public record IcebergRules(StructType schema) implements ValueRules {
  /** Dates and times go into the file as Spark holds them. */
  @Override
  public Conversion conversionOf(Shape shape, PrimitiveType type, boolean element) {
    return shape.kind() == Kind.DECIMAL
        ? Conversion.ofDecimal(shape, type, element)
        : Conversion.NONE;
  }

  @Override
  public NullRule nullRuleOf(Type field, boolean isKey) {
    return field.isRepetition(Repetition.OPTIONAL) ? NullRule.OMIT : NullRule.DEREFERENCED;
  }

  @Override
  public boolean hasTwoLevels(Shape list) {
    return false;
  }

  @Override
  public boolean holdsNullsBack() {
    return false;
  }

  @Override
  public boolean countsFloats() {
    return true;
  }
}
