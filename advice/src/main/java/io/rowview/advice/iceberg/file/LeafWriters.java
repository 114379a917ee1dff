package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.FloatCounts;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.iceberg.DoubleFieldMetrics;
import org.apache.iceberg.FloatFieldMetrics;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Iceberg's writers of single values. Those of floats and doubles also keep their own metrics. */
@Serves(Patch.ICEBERG)
final class LeafWriters {
  static final String GENERIC = "org.apache.iceberg.parquet.ParquetValueWriters$";
  static final String SPARK = "org.apache.iceberg.spark.data.SparkParquetWriters$";

  private static final String FLOATS = GENERIC + "FloatWriter";
  private static final String DOUBLES = GENERIC + "DoubleWriter";
  private static final HostField FLOAT_METRICS = HostField.of(FLOATS, "floatFieldMetricsBuilder");
  private static final HostField FLOAT_COUNT =
      HostField.of(FloatFieldMetrics.Builder.class, "valueCount");
  private static final HostField FLOAT_NANS =
      HostField.of(FloatFieldMetrics.Builder.class, "nanValueCount");
  private static final HostField DOUBLE_METRICS =
      HostField.of(DOUBLES, "doubleFieldMetricsBuilder");
  private static final HostField DOUBLE_COUNT =
      HostField.of(DoubleFieldMetrics.Builder.class, "valueCount");
  private static final HostField DOUBLE_NANS =
      HostField.of(DoubleFieldMetrics.Builder.class, "nanValueCount");

  private LeafWriters() {}

  /** Whether the writer stores such a value as the encoder would. */
  static boolean isKnown(Object writer, Shape shape, PrimitiveType type) {
    Kind kind = shape.kind();
    return switch (type.getPrimitiveTypeName() + " " + writer.getClass().getName()) {
      case "BOOLEAN " + GENERIC + "UnboxedWriter" -> kind == Kind.BOOLEAN;
      case "INT32 " + GENERIC + "ByteWriter" -> kind == Kind.BYTE;
      case "INT32 " + GENERIC + "ShortWriter" -> kind == Kind.SHORT;
      case "INT32 " + GENERIC + "UnboxedWriter" -> kind == Kind.INT;
      case "INT64 " + GENERIC + "UnboxedWriter" -> kind == Kind.LONG;
      case "FLOAT " + FLOATS -> kind == Kind.FLOAT;
      case "DOUBLE " + DOUBLES -> kind == Kind.DOUBLE;
      case "BINARY " + SPARK + "UTF8StringWriter", "FIXED_LEN_BYTE_ARRAY " + SPARK + "UUIDWriter" ->
          shape.isString();
      case "BINARY " + SPARK + "ByteArrayWriter",
          "FIXED_LEN_BYTE_ARRAY " + SPARK + "ByteArrayWriter" ->
          shape.isBinary();
      case "INT32 " + SPARK + "IntegerDecimalWriter", "INT64 " + SPARK + "LongDecimalWriter" ->
          kind == Kind.DECIMAL && hasDigitsOf(shape, type);
      case "FIXED_LEN_BYTE_ARRAY " + SPARK + "FixedDecimalWriter" ->
          kind == Kind.WIDE_DECIMAL && hasDigitsOf(shape, type);
      default -> false;
    };
  }

  static void recordFloats(Object writer, FloatCounts counts) {
    boolean bounded = counts.values() > counts.nans();
    if (writer.getClass().getName().equals(FLOATS)) {
      FloatFieldMetrics.Builder metrics = (FloatFieldMetrics.Builder) FLOAT_METRICS.get(writer);
      if (bounded) {
        metrics.addValue((float) counts.least());
        metrics.addValue((float) counts.greatest());
      }
      FLOAT_COUNT.set(metrics, counts.values());
      FLOAT_NANS.set(metrics, counts.nans());
    } else {
      DoubleFieldMetrics.Builder metrics = (DoubleFieldMetrics.Builder) DOUBLE_METRICS.get(writer);
      if (bounded) {
        metrics.addValue(counts.least());
        metrics.addValue(counts.greatest());
      }
      DOUBLE_COUNT.set(metrics, counts.values());
      DOUBLE_NANS.set(metrics, counts.nans());
    }
  }

  /** Otherwise Iceberg checks each value against the column's type. */
  private static boolean hasDigitsOf(Shape shape, PrimitiveType type) {
    return type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
        && decimal.getPrecision() == shape.precision()
        && decimal.getScale() == shape.scale();
  }
}
