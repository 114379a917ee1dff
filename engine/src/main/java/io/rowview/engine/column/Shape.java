package io.rowview.engine.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * A Spark type as a tree of kinds.
 *
 * @param type the Spark type, with a user-defined type replaced by the one that stores it
 */
public record Shape(Kind kind, DataType type, boolean nullable, List<Shape> children) {
  /** Levels are held in bytes, and each step of nesting can add two to a definition level. */
  public static final int MAX_DEPTH = 60;

  private static final int LONG_DIGITS = 18;

  private static final ClassValue<String> NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return type.getName().replace("org.apache.spark.sql.types.", "");
        }
      };

  /** The shape of a row, or nothing where {@link #obstacle} names a cause. */
  public static Optional<Shape> of(StructType schema) {
    return obstacle(schema).isPresent() ? Optional.empty() : Optional.of(of(schema, false));
  }

  /** The first type in a schema that columns cannot hold, in words. */
  public static Optional<String> obstacle(StructType schema) {
    return obstacle(schema, 0);
  }

  /** The kind of a type's outermost node, if it has one. */
  public static Optional<Kind> kind(DataType type) {
    return Optional.ofNullable(kindOf(stored(type)));
  }

  /** A row of these fields of this one, in this order. */
  public Shape select(int[] ordinals) {
    StructField[] fields = ((StructType) type).fields();
    return of(
        new StructType(
            Arrays.stream(ordinals).mapToObj(i -> fields[i]).toArray(StructField[]::new)),
        false);
  }

  public Shape child(int index) {
    return children.get(index);
  }

  public int precision() {
    return ((DecimalType) type).precision();
  }

  public int scale() {
    return ((DecimalType) type).scale();
  }

  /** Whether Spark reads a value as a Java primitive, so that a null reads as zero. */
  public boolean isPrimitive() {
    return kind.isFixed() && kind != Kind.DECIMAL;
  }

  /** A node of {@link Kind#BYTES} is either a string or binary. */
  public boolean isString() {
    return kind == Kind.BYTES && !isBinary();
  }

  public boolean isBinary() {
    return type instanceof BinaryType;
  }

  /** Whether each value has one position in each child. */
  public boolean hasFields() {
    return kind == Kind.STRUCT || kind == Kind.VARIANT;
  }

  /** Whether its children are indexed by ranges. */
  public boolean hasElements() {
    return kind == Kind.LIST || kind == Kind.MAP;
  }

  /** Whether this node, or any beneath it, passes a test. */
  public boolean has(Predicate<Shape> test) {
    for (Shape child : children) {
      if (child.has(test)) {
        return true;
      }
    }
    return test.test(this);
  }

  public int leafCount() {
    return children.isEmpty() ? 1 : children.stream().mapToInt(Shape::leafCount).sum();
  }

  private static Optional<String> obstacle(DataType declared, int depth) {
    DataType type = stored(declared);
    if (depth > MAX_DEPTH) {
      return Optional.of("nesting deeper than " + MAX_DEPTH);
    }
    if (kindOf(type) == null) {
      return Optional.of(type.simpleString());
    }
    for (Part part : parts(type)) {
      Optional<String> obstacle = obstacle(part.type(), depth + 1);
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  private static Shape of(DataType declared, boolean nullable) {
    DataType type = stored(declared);
    List<Shape> children = new ArrayList<>();
    parts(type).forEach(part -> children.add(of(part.type(), part.nullable())));
    return new Shape(Objects.requireNonNull(kindOf(type)), type, nullable, List.copyOf(children));
  }

  private record Part(DataType type, boolean nullable) {}

  private static List<Part> parts(DataType type) {
    List<Part> parts = new ArrayList<>();
    if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        parts.add(new Part(field.dataType(), field.nullable()));
      }
    } else if (type instanceof ArrayType array) {
      parts.add(new Part(array.elementType(), array.containsNull()));
    } else if (type instanceof MapType map) {
      parts.add(new Part(map.keyType(), false));
      parts.add(new Part(map.valueType(), map.valueContainsNull()));
    } else if (kindOf(type) == Kind.VARIANT) {
      parts.add(new Part(DataTypes.BinaryType, false));
      parts.add(new Part(DataTypes.BinaryType, false));
    }
    return parts;
  }

  private static DataType stored(DataType type) {
    return type instanceof UserDefinedType<?> user ? stored(user.sqlType()) : type;
  }

  /** By class name, since not every Spark has every class. Singletons are subclasses with a $. */
  private static @Nullable Kind kindOf(DataType type) {
    return switch (NAMES.get(type.getClass())) {
      case "NullType$" -> Kind.NULL;
      case "BooleanType$" -> Kind.BOOLEAN;
      case "ByteType$" -> Kind.BYTE;
      case "ShortType$" -> Kind.SHORT;
      case "IntegerType$", "DateType$", "YearMonthIntervalType" -> Kind.INT;
      case "LongType$", "TimestampType$", "TimestampNTZType$", "DayTimeIntervalType", "TimeType" ->
          Kind.LONG;
      case "FloatType$" -> Kind.FLOAT;
      case "DoubleType$" -> Kind.DOUBLE;
      case "DecimalType" ->
          ((DecimalType) type).precision() <= LONG_DIGITS ? Kind.DECIMAL : Kind.WIDE_DECIMAL;
      case "StringType$", "StringType", "CharType", "VarcharType", "BinaryType$" -> Kind.BYTES;
      case "StructType" -> Kind.STRUCT;
      case "VariantType$" -> Kind.VARIANT;
      case "ArrayType" -> Kind.LIST;
      case "MapType" -> Kind.MAP;
      default -> null;
    };
  }
}
