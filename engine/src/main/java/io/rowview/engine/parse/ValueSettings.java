package io.rowview.engine.parse;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * What the parsers of single values need of Spark's options.
 *
 * @param times for each type of date or time
 * @param valueFallbacks counts the values that Spark's formatters read
 */
public record ValueSettings(Function<DataType, TimeReading> times, LongConsumer valueFallbacks) {
  public static final List<DataType> TIMES =
      List.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType);

  public static boolean isTime(DataType type) {
    return TIMES.contains(type);
  }

  /** Whether the values of a type are read without Spark's formatter. */
  public boolean imitates(DataType type) {
    return !isTime(type) || TimeParser.stepsOf(type, times.apply(type)).isPresent();
  }

  /** The first type within a row that is not parsed here, in words. */
  public static Optional<String> obstacle(Shape row) {
    return row.children().stream()
        .map(field -> obstacle(field, false))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<String> obstacle(Shape shape, boolean isKey) {
    if (isKey ? !shape.isString() : !shape.nullable() || !isParsed(shape)) {
      String role = isKey ? " as a key" : shape.nullable() ? "" : " that allows no null";
      return Optional.of(shape.type().simpleString() + role);
    }
    return IntStream.range(0, shape.children().size())
        .mapToObj(i -> obstacle(shape.child(i), shape.kind() == Kind.MAP && i == 0))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static boolean isParsed(Shape shape) {
    return switch (shape.kind()) {
      case BOOLEAN, BYTE, SHORT, FLOAT, DOUBLE, LIST, MAP -> true;
      case INT, LONG -> shape.type() instanceof NumericType || isTime(shape.type());
      case DECIMAL, WIDE_DECIMAL -> shape.scale() >= 0;
      case BYTES -> shape.isString();
      case STRUCT -> {
        String[] names = ((StructType) shape.type()).fieldNames();
        yield new HashSet<>(Arrays.asList(names)).size() == names.length;
      }
      case NULL, VARIANT -> false;
    };
  }
}
