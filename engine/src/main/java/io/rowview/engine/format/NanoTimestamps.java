package io.rowview.engine.format;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/**
 * The nanosecond timestamps of Spark 4.3, which columns cannot hold. A format gathers them as the
 * type that it stores.
 */
public final class NanoTimestamps {
  private NanoTimestamps() {}

  /** The very same schema, if it has none. */
  public static StructType replacedBy(DataType stored, StructType schema) {
    if (!areIn(schema)) {
      return schema;
    }
    return (StructType) Converters.replacing(schema, type -> isNanos(type) ? stored : type);
  }

  /** Converts them in the rows of this schema, and leaves other values as they are. */
  public static UnaryOperator<InternalRow> converterOf(
      StructType schema, Function<DataType, UnaryOperator<Object>> toStored) {
    if (!areIn(schema)) {
      return UnaryOperator.identity();
    }
    UnaryOperator<Object> converter =
        Converters.of(
                schema,
                schema,
                (type, same) -> Optional.of(type).filter(NanoTimestamps::isNanos).map(toStored))
            .orElseThrow();
    return row -> (InternalRow) converter.apply(row);
  }

  public static boolean areKeysIn(StructType schema) {
    return schema.existsRecursively(type -> type instanceof MapType map && isNanos(map.keyType()));
  }

  private static boolean areIn(StructType schema) {
    return schema.existsRecursively(NanoTimestamps::isNanos);
  }

  private static boolean isNanos(DataType type) {
    return type.getClass().getName().startsWith("org.apache.spark.sql.types.Timestamp")
        && type.getClass().getName().endsWith("NanosType");
  }
}
