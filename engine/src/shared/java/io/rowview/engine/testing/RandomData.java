package io.rowview.engine.testing;

import io.rowview.engine.column.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Seeded schemas and rows, with the null shapes, runs and cardinalities that steer encoders. */
public final class RandomData {
  private static final long DAY_MICROS = 86_400_000_000L;
  private static final List<DataType> LEAVES =
      List.of(
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.StringType,
          DataTypes.StringType,
          DataTypes.BinaryType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType,
          DataTypes.createDayTimeIntervalType(),
          DataTypes.createYearMonthIntervalType());

  private final Random random;
  private final List<DataType> leaves = new ArrayList<>(LEAVES);
  private boolean oneNan;

  /** Schemas also use the further types given, such as variant. */
  public RandomData(long seed, DataType... further) {
    random = new Random(seed);
    leaves.addAll(List.of(further));
  }

  /**
   * For ORC, whose statistics hold a sum. Which of two unlike NaNs a sum keeps changes as the JIT
   * compiles it, so stock's bytes are settled only if every NaN is the one that arithmetic gives.
   */
  public static RandomData withOneNan(long seed) {
    RandomData data = new RandomData(seed);
    data.oneNan = true;
    return data;
  }

  public Random random() {
    return random;
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public StructType schema() {
    return struct(1 + random.nextInt(6), random.nextInt(4));
  }

  /** A wide struct, alone, in a list, in a map and in another struct. */
  public StructType wideStructs() {
    StructType wide = struct(8, oneOf(0, 1));
    return new StructType()
        .add("alone", wide)
        .add("list", DataTypes.createArrayType(wide))
        .add("map", DataTypes.createMapType(DataTypes.IntegerType, wide))
        .add("outer", new StructType().add("n", "int").add("inner", wide));
  }

  /** Generic rows, none of which shares anything mutable with another. */
  public List<InternalRow> rows(StructType schema, int count) {
    Supplier<Object> values = present(Shape.of(schema).orElseThrow());
    List<InternalRow> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add((InternalRow) values.get());
    }
    return rows;
  }

  public static List<InternalRow> unsafe(StructType schema, List<InternalRow> rows) {
    UnsafeProjection projection = UnsafeProjection.create(schema);
    return rows.stream().map(row -> (InternalRow) projection.apply(row).copy()).toList();
  }

  private StructType struct(int fields, int depth) {
    StructType struct = new StructType();
    for (int i = 0; i < fields; i++) {
      DataType type = type(depth);
      struct = struct.add("f" + (fields - i), type, nullable(type));
    }
    return struct;
  }

  private boolean nullable(DataType type) {
    return random.nextInt(4) > 0 || type.equals(DataTypes.NullType);
  }

  private DataType type(int depth) {
    return switch (depth == 0 ? 4 : random.nextInt(5)) {
      case 0 -> struct(1 + random.nextInt(3), depth - 1);
      case 1 -> {
        DataType element = type(depth - 1);
        yield DataTypes.createArrayType(element, nullable(element));
      }
      case 2 -> {
        DataType key =
            oneOf(DataTypes.StringType, DataTypes.IntegerType, DataTypes.DateType, decimal());
        DataType value = type(depth - 1);
        yield DataTypes.createMapType(key, value, nullable(value));
      }
      default -> random.nextInt(6) == 0 ? decimal() : leaves.get(random.nextInt(leaves.size()));
    };
  }

  private DataType decimal() {
    int precision = oneOf(1, 9, 10, 18, 19, 38, 1 + random.nextInt(38));
    return DataTypes.createDecimalType(precision, random.nextInt(precision + 1));
  }

  private Supplier<Object> values(Shape shape) {
    Supplier<Object> present = present(shape);
    double nullShare = shape.nullable() ? oneOf(0.0, 0.0, 0.01, 0.2, 0.5, 0.95, 1.0) : 0;
    double change = oneOf(1.0, 1.0, 0.1, 0.003);
    boolean[] isNull = {random.nextDouble() < nullShare};
    return () -> {
      if (random.nextDouble() < change) {
        isNull[0] = random.nextDouble() < nullShare;
      }
      return isNull[0] ? null : present.get();
    };
  }

  private Supplier<Object> present(Shape shape) {
    List<Supplier<Object>> children = shape.children().stream().map(this::values).toList();
    int longest = oneOf(1, 2, 3, 5, 9);
    return switch (shape.kind()) {
      case STRUCT -> () -> new GenericInternalRow(children.stream().map(Supplier::get).toArray());
      case LIST -> () -> array(children.get(0), length(longest));
      case MAP ->
          () -> {
            int length = length(longest);
            return new ArrayBasedMapData(
                array(children.get(0), length), array(children.get(1), length));
          };
      case VARIANT ->
          () -> new VariantVal((byte[]) children.get(0).get(), (byte[]) children.get(1).get());
      default -> leaf(shape);
    };
  }

  private int length(int longest) {
    return random.nextInt(3000) == 0 ? 70 : random.nextInt(longest + 1);
  }

  private static GenericArrayData array(Supplier<Object> elements, int length) {
    Object[] array = new Object[length];
    for (int i = 0; i < length; i++) {
      array[i] = elements.get();
    }
    return new GenericArrayData(array);
  }

  /** Draws from few or many values, in runs or not, and may turn from few to many midway. */
  private Supplier<Object> leaf(Shape shape) {
    int distinct = oneOf(1, 2, 7, 300, 5000, Integer.MAX_VALUE);
    int manyAfter = oneOf(Integer.MAX_VALUE, random.nextInt(3000));
    double change = oneOf(1.0, 1.0, 0.12);
    long salt = random.nextLong();
    int longest = oneOf(3, 9, 20, 120);
    int[] state = {0, 0};
    return () -> {
      if (random.nextDouble() < change) {
        state[1] = random.nextInt(state[0] > manyAfter ? Integer.MAX_VALUE : distinct);
      }
      state[0]++;
      Object value = value(shape, new Random(salt + state[1] * 0x9E3779B97F4A7C15L), longest);
      return oneNan ? withArithmeticNan(value) : value;
    };
  }

  private static Object withArithmeticNan(Object value) {
    double infinity = Double.POSITIVE_INFINITY;
    double nan = infinity * 0;
    if (value instanceof Float single && single.isNaN()) {
      return (float) nan;
    }
    return value instanceof Double wide && wide.isNaN() ? (Object) nan : value;
  }

  private static Object value(Shape shape, Random source, int longest) {
    long bits = source.nextLong();
    long sized = bits >> source.nextInt(64);
    boolean odd = source.nextInt(12) == 0;
    return switch (shape.kind()) {
      case BOOLEAN -> bits < 0;
      case BYTE -> (byte) bits;
      case SHORT -> (short) sized;
      case INT -> (int) (shape.type().equals(DataTypes.DateType) ? sized % 500_000 : sized);
      case LONG ->
          switch (shape.type().typeName()) {
            case "timestamp" -> sized % (500_000 * DAY_MICROS);
            case "time(6)" -> Math.floorMod(bits, DAY_MICROS) * 1000;
            default -> sized;
          };
      case FLOAT ->
          Float.intBitsToFloat(
              !odd ? (int) bits : bits < 0 ? (int) bits | 0x7FC00000 : (int) bits & 1 << 31);
      case DOUBLE ->
          Double.longBitsToDouble(
              !odd ? bits : (bits & 1) == 0 ? bits | 0x7FF8L << 48 : bits & Long.MIN_VALUE);
      case DECIMAL, WIDE_DECIMAL -> {
        BigInteger limit = BigInteger.TEN.pow(shape.precision());
        BigInteger size =
            odd
                ? limit.subtract(BigInteger.ONE)
                : new BigInteger(source.nextInt(limit.bitLength() + 1), source).mod(limit);
        BigDecimal decimal = new BigDecimal(bits < 0 ? size.negate() : size, shape.scale());
        yield Decimal.apply(decimal, shape.precision(), shape.scale());
      }
      case BYTES -> {
        StringBuilder text = new StringBuilder(longest > 9 && bits < 0 ? "shared prefix" : "");
        for (int i = source.nextInt(longest + 1); i > 0; i--) {
          text.append("\0ab zé€".charAt(source.nextInt(7)));
        }
        UTF8String string = UTF8String.fromString(text.toString());
        yield shape.isString() ? string : string.getBytes();
      }
      default -> null;
    };
  }
}
