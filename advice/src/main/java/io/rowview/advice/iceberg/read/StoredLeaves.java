package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.StoredField;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** The columns of a file that the decoder takes. Their places here are the decoder's chunks. */
final class StoredLeaves {
  private static final int NO_WIDTH = -2;

  private final List<ColumnDescriptor> columns = new ArrayList<>();

  List<ColumnDescriptor> columns() {
    return columns;
  }

  /** Nothing unless the stored values are those of the shape as they lie, or ints read as longs. */
  Optional<StoredField> add(ColumnDescriptor column, Shape shape, boolean widens) {
    PrimitiveType stored = column.getPrimitiveType();
    LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
    boolean optional = stored.isRepetition(Type.Repetition.OPTIONAL);
    int width =
        switch (shape.kind() + " " + stored.getPrimitiveTypeName()) {
          case "BOOLEAN BOOLEAN" -> StoredField.BITS;
          case "INT INT32", "FLOAT FLOAT", "DECIMAL INT32" -> Integer.BYTES;
          case "LONG INT32" -> widens ? Integer.BYTES : NO_WIDTH;
          case "LONG INT64", "DOUBLE DOUBLE", "DECIMAL INT64" -> Long.BYTES;
          case "BYTES BINARY" -> StoredField.VARIABLE;
          case "BYTES FIXED_LEN_BYTE_ARRAY", "WIDE_DECIMAL FIXED_LEN_BYTE_ARRAY" ->
              stored.getTypeLength() > 0 ? stored.getTypeLength() : NO_WIDTH;
          default -> NO_WIDTH;
        };
    if (width == NO_WIDTH || !means(meaning, shape) || (optional && !shape.nullable())) {
      return Optional.empty();
    }
    int digits =
        meaning instanceof DecimalLogicalTypeAnnotation decimal && shape.kind() == Kind.DECIMAL
            ? decimal.getPrecision()
            : 0;
    columns.add(column);
    StoredField.Leaf leaf =
        new StoredField.Leaf(
            columns.size() - 1,
            width,
            digits,
            column.getMaxDefinitionLevel(),
            column.getMaxRepetitionLevel());
    return Optional.of(new StoredField(shape, optional, List.of(), leaf));
  }

  private static boolean means(@Nullable LogicalTypeAnnotation meaning, Shape shape) {
    DataType type = shape.type();
    if (type instanceof DecimalType wanted) {
      return meaning instanceof DecimalLogicalTypeAnnotation decimal
          && decimal.getScale() == wanted.scale()
          && decimal.getPrecision() <= wanted.precision();
    }
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return LogicalTypeAnnotation.timestampType(
              type instanceof TimestampType, LogicalTypeAnnotation.TimeUnit.MICROS)
          .equals(meaning);
    }
    if (shape.isString() || type instanceof DateType) {
      return (shape.isString()
              ? LogicalTypeAnnotation.stringType()
              : LogicalTypeAnnotation.dateType())
          .equals(meaning);
    }
    return meaning == null
        || (meaning instanceof IntLogicalTypeAnnotation whole && whole.isSigned());
  }
}
