package io.rowview.engine.format.orc;

import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Finds the types whose way into an ORC file the encoder does not reproduce. */
public final class OrcTypes {
  /** Spark's serializer keeps one object for all values of these, if a UDT is stored as one. */
  private static final Set<Category> REUSED =
      Set.of(
          Category.BOOLEAN,
          Category.BYTE,
          Category.SHORT,
          Category.INT,
          Category.LONG,
          Category.FLOAT,
          Category.DOUBLE,
          Category.DATE);

  private OrcTypes() {}

  /** The first such type in a schema, in words. */
  public static Optional<String> obstacle(StructType schema, TypeDescription stored) {
    return Shape.obstacle(schema).or(() -> obstacle(schema, stored, false));
  }

  private static Optional<String> obstacle(DataType type, TypeDescription stored, boolean element) {
    Category category = stored.getCategory();
    if (type instanceof UserDefinedType<?> user) {
      return element && REUSED.contains(category)
          ? Optional.of("a collection of user-defined " + user.sqlType().simpleString())
          : obstacle(user.sqlType(), stored, element);
    }
    if (category == Category.CHAR || category == Category.VARCHAR) {
      return Optional.of(stored.toString());
    }
    if (category == Category.MAP && holdsMap(stored.getChildren().get(0))) {
      return Optional.of("a map as a map's key");
    }
    List<DataType> parts = parts(type);
    boolean elements = category != Category.STRUCT;
    return IntStream.range(0, parts.size())
        .mapToObj(i -> obstacle(parts.get(i), stored.getChildren().get(i), elements))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static boolean holdsMap(TypeDescription stored) {
    return stored.getCategory() == Category.MAP
        || (stored.getChildren() != null
            && stored.getChildren().stream().anyMatch(OrcTypes::holdsMap));
  }

  private static List<DataType> parts(DataType type) {
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields()).map(StructField::dataType).toList();
    }
    if (type instanceof MapType map) {
      return List.of(map.keyType(), map.valueType());
    }
    return type instanceof ArrayType array ? List.of(array.elementType()) : List.of();
  }
}
