package io.rowview.engine.format;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Converts Spark's values where they are stored as another type, at any depth. */
public final class Converters {
  /** The converter of a type's own values, if it has one. */
  public interface Leaves {
    Optional<UnaryOperator<Object>> of(DataType given, DataType stored);
  }

  private Converters() {}

  /** Nothing if no part of such a value needs converting. A converter takes no null. */
  public static Optional<UnaryOperator<Object>> of(DataType given, DataType stored, Leaves leaves) {
    if (given instanceof StructType from && stored instanceof StructType to) {
      List<Optional<UnaryOperator<Object>>> fields = ofFields(from, to, leaves);
      return fields.stream()
          .flatMap(Optional::stream)
          .findAny()
          .map(unused -> struct(from, fields));
    }
    if (given instanceof ArrayType from && stored instanceof ArrayType to) {
      return of(from.elementType(), to.elementType(), leaves)
          .map(element -> array -> convert((ArrayData) array, from.elementType(), element));
    }
    if (given instanceof MapType from && stored instanceof MapType to) {
      Optional<UnaryOperator<Object>> keys = of(from.keyType(), to.keyType(), leaves);
      Optional<UnaryOperator<Object>> values = of(from.valueType(), to.valueType(), leaves);
      UnaryOperator<Object> ofMaps =
          map ->
              new ArrayBasedMapData(
                  convert(((MapData) map).keyArray(), from.keyType(), keys),
                  convert(((MapData) map).valueArray(), from.valueType(), values));
      return keys.or(() -> values).map(unused -> ofMaps);
    }
    return leaves.of(given, stored);
  }

  /** The type with its innermost types replaced. */
  public static DataType replacing(DataType type, UnaryOperator<DataType> leaves) {
    if (type instanceof StructType struct) {
      StructField[] fields = struct.fields().clone();
      for (int i = 0; i < fields.length; i++) {
        DataType replaced = replacing(fields[i].dataType(), leaves);
        fields[i] =
            new StructField(fields[i].name(), replaced, fields[i].nullable(), fields[i].metadata());
      }
      return new StructType(fields);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(replacing(array.elementType(), leaves), array.containsNull());
    }
    return type instanceof MapType map
        ? new MapType(
            replacing(map.keyType(), leaves),
            replacing(map.valueType(), leaves),
            map.valueContainsNull())
        : leaves.apply(type);
  }

  public static List<Optional<UnaryOperator<Object>>> ofFields(
      StructType given, StructType stored, Leaves leaves) {
    return IntStream.range(0, given.length())
        .mapToObj(i -> of(given.fields()[i].dataType(), stored.fields()[i].dataType(), leaves))
        .toList();
  }

  public static UnaryOperator<Object> struct(
      StructType given, List<Optional<UnaryOperator<Object>>> converters) {
    StructField[] fields = given.fields();
    return struct -> {
      InternalRow row = (InternalRow) struct;
      Object[] values = new Object[fields.length];
      for (int i = 0; i < values.length; i++) {
        if (!row.isNullAt(i)) {
          values[i] =
              converters
                  .get(i)
                  .orElse(UnaryOperator.identity())
                  .apply(row.get(i, fields[i].dataType()));
        }
      }
      return new GenericInternalRow(values);
    };
  }

  private static ArrayData convert(
      ArrayData array, DataType type, Optional<UnaryOperator<Object>> element) {
    return element.map(converter -> convert(array, type, converter)).orElse(array);
  }

  private static ArrayData convert(ArrayData array, DataType type, UnaryOperator<Object> element) {
    Object[] values = new Object[array.numElements()];
    for (int i = 0; i < values.length; i++) {
      if (!array.isNullAt(i)) {
        values[i] = element.apply(array.get(i, type));
      }
    }
    return new GenericArrayData(values);
  }
}
