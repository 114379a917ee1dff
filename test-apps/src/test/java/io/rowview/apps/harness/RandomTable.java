package io.rowview.apps.harness;

import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.apache.spark.sql.types.DataTypes.createDecimalType;
import static org.apache.spark.sql.types.DataTypes.createMapType;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A seeded table of any nesting and null shape, with a nullable key {@code k} of few values. */
public final class RandomTable {
  private record Column(DataType type, boolean nullable, Supplier<Object> values) {}

  private record Leaf(DataType type, Function<SplittableRandom, Object> value) {
    Leaf(String type, Function<SplittableRandom, Object> value) {
      this(DataType.fromDDL(type), value);
    }
  }

  private static final Leaf INT = new Leaf("int", draw -> (int) anySize(draw));
  private static final Leaf STRING = new Leaf("string", RandomTable::text);
  private static final List<Leaf> LEAVES =
      List.of(
          INT,
          STRING,
          STRING,
          new Leaf("boolean", SplittableRandom::nextBoolean),
          new Leaf("tinyint", draw -> (byte) draw.nextInt()),
          new Leaf("smallint", draw -> (short) anySize(draw)),
          new Leaf("bigint", RandomTable::anySize),
          new Leaf("float", draw -> (float) floating(draw)),
          new Leaf("double", RandomTable::floating),
          new Leaf("binary", draw -> BigInteger.valueOf(anySize(draw)).toByteArray()),
          new Leaf("date", draw -> LocalDate.ofEpochDay(anySize(draw) % 500_000)),
          new Leaf("timestamp", RandomTable::instant),
          new Leaf("timestamp_ntz", draw -> LocalDateTime.ofInstant(instant(draw), ZoneOffset.UTC)),
          new Leaf("interval year to month", draw -> Period.ofMonths((int) anySize(draw))),
          new Leaf("interval day to second", draw -> Duration.ofNanos(anySize(draw))));

  private final boolean onlyStringKeys;
  private final SplittableRandom random;
  private final StructType schema;
  private final List<Row> rows;

  public RandomTable(long seed) {
    this(seed, false);
  }

  /** Avro's maps have no other keys than strings. */
  public RandomTable(long seed, boolean onlyStringKeys) {
    this.onlyStringKeys = onlyStringKeys;
    random = new SplittableRandom(seed);
    List<Column> columns = new ArrayList<>();
    columns.add(withNulls(DataTypes.IntegerType, () -> random.nextInt(-1, 3)));
    int depth = random.nextInt(4);
    Stream.generate(() -> column(depth)).limit(random.nextInt(2, 8)).forEach(columns::add);
    Column table = struct(columns);
    schema = (StructType) table.type();
    rows = Stream.generate(() -> (Row) table.values().get()).limit(oneOf(150, 2500, 5000)).toList();
  }

  public Dataset<Row> in(SparkSession session) {
    return session.createDataFrame(rows, schema);
  }

  /**
   * Defines a view of a file with these rows over and over, enough for a stage to be spliced. Each
   * also has an {@code id} of its own, two strings that are worth a splice, and two for a MERGE to
   * set.
   */
  public void keyed(Spark spark, String view) throws IOException, TimeoutException {
    Write write =
        Write.of(
            view,
            unused ->
                in(spark.session())
                    .coalesce(1)
                    .selectExpr(
                        "*", "explode(sequence(0, %d)) copy".formatted(20_000 / rows.size()))
                    .selectExpr(
                        "*",
                        "monotonically_increasing_id() * 7919 % 25301 id",
                        "string(-copy) label",
                        "repeat('x', copy % 9) filler",
                        "string(copy) note",
                        "md5(string(k)) mark")
                    .drop("copy"));
    spark
        .session()
        .read()
        .parquet(spark.runStock(write).assertSucceeded().folder().toString())
        .createOrReplaceTempView(view);
  }

  /** A further draw from this table's seed. */
  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private Column column(int depth) {
    Column column =
        switch (depth == 0 ? 3 : random.nextInt(5)) {
          case 0 -> struct(Stream.generate(() -> column(depth - 1)).limit(oneOf(1, 2, 3)).toList());
          case 1 -> array(column(depth - 1));
          case 2 -> map(onlyStringKeys ? leaf(STRING) : key(), column(depth - 1));
          default -> leaf(oneOf(decimal(), anyLeaf(), anyLeaf(), anyLeaf(), anyLeaf()));
        };
    return random.nextInt(4) == 0 ? column : withNulls(column.type(), column.values());
  }

  private Column key() {
    Column simple = leaf(oneOf(INT, STRING));
    return switch (random.nextInt(5)) {
      case 0 -> struct(List.of(simple, withNulls(STRING.type(), leaf(STRING).values())));
      case 1 -> array(simple);
      default -> simple;
    };
  }

  private Column withNulls(DataType type, Supplier<Object> values) {
    double share = oneOf(0.0, 0.01, 0.2, 0.2, 0.5, 0.97);
    Supplier<Boolean> isNull = inRuns(() -> random.nextDouble() < share);
    return new Column(type, true, () -> isNull.get() ? null : values.get());
  }

  private static Column struct(List<Column> fields) {
    StructType type = new StructType();
    for (Column field : fields) {
      type = type.add(type.size() == 0 ? "k" : "f" + type.size(), field.type(), field.nullable());
    }
    return new Column(
        type, false, () -> RowFactory.create(fields.stream().map(f -> f.values().get()).toArray()));
  }

  private Column array(Column element) {
    int bound = oneOf(2, 3, 7);
    return new Column(
        createArrayType(element.type(), element.nullable()),
        false,
        () -> Stream.generate(element.values()).limit(random.nextInt(bound)).toList());
  }

  private Column map(Column key, Column value) {
    Supplier<Object> maps =
        () -> {
          Map<Object, Object> map = new LinkedHashMap<>();
          for (int left = random.nextInt(4); left > 0; left--) {
            map.put(key.values().get(), value.values().get());
          }
          return map;
        };
    return new Column(createMapType(key.type(), value.type(), value.nullable()), false, maps);
  }

  private Column leaf(Leaf leaf) {
    int distinct = oneOf(1, 3, 40, 700, Integer.MAX_VALUE);
    long salt = random.nextLong();
    Supplier<Integer> index = inRuns(() -> random.nextInt(distinct));
    return new Column(
        leaf.type(), false, () -> leaf.value().apply(new SplittableRandom(salt + index.get())));
  }

  private <T> Supplier<T> inRuns(Supplier<T> values) {
    double change = oneOf(1.0, 1.0, 0.12, 0.01);
    List<T> current = new ArrayList<>(List.of(values.get()));
    return () -> random.nextDouble() < change ? current.set(0, values.get()) : current.get(0);
  }

  private Leaf anyLeaf() {
    return LEAVES.get(random.nextInt(LEAVES.size()));
  }

  private Leaf decimal() {
    int precision = oneOf(1, 9, 10, 18, 19, 38);
    int scale = random.nextInt(precision + 1);
    BigInteger limit = BigInteger.TEN.pow(precision);
    return new Leaf(
        createDecimalType(precision, scale),
        draw -> {
          BigInteger digits = BigInteger.valueOf(anySize(draw)).shiftLeft(draw.nextInt(2) * 63);
          return new BigDecimal(digits.remainder(limit), scale);
        });
  }

  private static long anySize(SplittableRandom draw) {
    return draw.nextLong() >> draw.nextInt(64);
  }

  private static double floating(SplittableRandom draw) {
    double[] odd = {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY};
    return draw.nextInt(12) == 0 ? odd[draw.nextInt(odd.length)] : anySize(draw) / 7.0;
  }

  private static Instant instant(SplittableRandom draw) {
    return Instant.EPOCH.plus(anySize(draw) % (500_000 * 86_400_000_000L), ChronoUnit.MICROS);
  }

  private static String text(SplittableRandom draw) {
    StringBuilder text = new StringBuilder();
    draw.ints(draw.nextInt(draw.nextBoolean() ? 5 : 70), 0, 7)
        .forEach(index -> text.append("\0ab zé€".charAt(index)));
    return text.toString();
  }
}
