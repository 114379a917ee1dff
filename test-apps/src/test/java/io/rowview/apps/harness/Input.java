package io.rowview.apps.harness;

import static java.util.stream.Collectors.joining;

import io.rowview.apps.foreign.PointType;
import io.rowview.apps.fork.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Tables that stock Spark writes once in a JVM, for writes to scan. Most span three batches. */
public enum Input {
  /** Every flat type, with nulls; {@code k} and {@code tag} have few values. */
  FLAT(
      """
      select id, int(#5) k, elt(int(1 + #4), 'x y', '', 'ü/=', null) tag,
        ?(#2 = 0) bool, ?(tinyint(#256 - 128)) i8, ?(smallint(#65536 - 32768)) i16,
        ?(hash(id)) i32, ?(xxhash64(id)) i64,
        ?(if(#50 = 0, float('NaN'), float(#300 / -8))) f32,
        ?(if(#50 = 0, -0d, xxhash64(id, 1) / 3e9)) f64,
        ?(concat('größe ', #40)) word, ?(repeat(md5(string(id)), int(#3))) text,
        ?(binary(string(#2000))) bytes, ?(date_add(date'1950-01-01', int(#40000))) day,
        ?(timestamp_micros(#6000000000000000 - 2000000000000000)) instant,
        ?(to_timestamp_ntz(string(timestamp_seconds(#2000000000)))) clock,
        ?(decimal(#700 - 350) / 4) d17, ?(cast((#9000 - 4500) / 100 as decimal(7, 2))) d7,
        ?(cast(xxhash64(id, 2) as decimal(38, 12))) d38,
        ?(make_ym_interval(0, int(#900 - 450))) months, ?(make_dt_interval(int(#90 - 45))) days,
        cast(null as string) void
      from range(0, 9000, 1, 1)"""),

  /** Nulls and empty collections at every level. */
  NESTED(
      """
      select id, int(#5) k,
        ?(struct(?(#70) n, ?(struct(?(string(#9)) s, ?(timestamp_seconds(id)) t)) sub)) rec,
        ?(slice(array(?(int(#30)), ?(int(#30)), 7), 1, int(#4))) ints,
        ?(array_repeat(?(array_repeat(?(md5(string(#500))), int(#3))), int(#3))) grid,
        ?(if(#4 = 0, map(), map('a', ?(array(?(#7 / 2d))), string(#20), null))) dict,
        array(?(struct(?(map(#3, ?(cast(id as decimal(25, 3))))) m, ?(#2 = 0) b))) items
      from range(0, 9000, 1, 1)"""),

  SMALL("select id, string(id) s from range(0, 500, 1, 1)"),

  /** More columns than whole-stage code generation takes. */
  WIDE(
      "select id, int(#3) k, %s from range(0, 5000, 1, 1)"
          .formatted(
              IntStream.range(0, 110)
                  .mapToObj(i -> "nullif(id %% %d, 1) c%d".formatted(i + 2, i))
                  .collect(joining(", ")))),

  /** Several files, whose partition columns a scan serves as constant vectors. */
  LAKE(
      spark ->
          generate(
                  spark,
                  """
                  select id, int(#5) k, ?(concat('w', id div 500 + #3)) word,
                    int(id % 2) hour, if(id % 3 = 0, null, 'eu') region
                  from range(0, 20000, 1, 1)""")
              .write()
              .partitionBy("hour", "region")),

  /** With a large batch size, more rows than rowview reads from a vector at once. */
  LONG(
      """
      select id, int(#3) k, ?(string(#99999)) text, ?(array_repeat(?(string(#9)), int(#3))) words
      from range(0, 40000, 1, 1)"""),

  /** Nested values where JSON and XML print them: as a map's keys, and as attributes. */
  PRINTED(
      """
      select id, int(#3) k, map(struct(int(#3) x, ?(string(#9)) y), id) by_struct,
        map(array(#4, ?(#2)), 1) by_array, ?(struct(id a, struct(?(#7 / 2d) b) c)) _attribute,
        map('_tag', array(#5), 'child', array(1L)) tagged
      from range(0, 5000, 1, 1)"""),
  /** ORC's hash table is full at 3,072 entries, and the last of them comes many times. */
  WORDS_3072(
      "select if(id < 15000, concat('v', id % 3071), 'last') word from range(0, 24000, 1, 1)"),
  POINTS(spark -> PointType.table(spark.session(), 5000).coalesce(1).write()),

  /** Collated strings and variants, since Spark 4.0. */
  SPARK_4_TYPES(
      """
      select id, int(#3) k, ?(elt(int(1 + #4), 'b', 'A', 'a', 'B') collate UTF8_LCASE) folded,
        ?(parse_json(concat('[', #100, ']'))) doc, array(?(parse_json('1.5'))) docs
      from range(0, 5000, 1, 1)"""),

  /**
   * Variants of several shapes, also within other values, in more rows than Spark infers a
   * shredding from.
   */
  DOCUMENTS(
      """
      select id, int(id div 8000) k, ?(string(#9)) word, doc, array(?(struct(id, doc))) docs, map(k, ?(doc)) by_key
      from (select id, int(#3) k, ?(case when #9 = 0 then parse_json(string(id)) else to_variant_object(named_struct(
          'n', ?(#1000), 'd', cast(#900 / 4 as decimal(9, 2)), 'at', timestamp_seconds(id), 'day', date_from_unix_date(int(#99)),
          'list', array_repeat(?(string(#5)), int(#3)), 'more', if(id > 6000, parse_json('[1.5e0]'), parse_json('{"a": true}')))) end) doc
        from range(0, 12000, 1, 1))"""),
  /** A gigabyte, which compresses well; {@code skewed} is 0 in 99 rows of 100. */
  GIGABYTE(
      spark ->
          generate(
                  spark,
                  """
                  select id, int(#12) k, if(#100 = 0, #9, 0) skewed,
                    repeat(md5(string(id)), 64) text, array(id, null) pair
                  from range(0, 500000, 1, 1)""")
              .write()
              .option("parquet.block.size", 1 << 20)),

  FLAT_ORC("orc", spark -> spark.read(FLAT).write()),

  WIDE_ORC("orc", spark -> spark.read(WIDE).write()),
  NESTED_ORC("orc", spark -> spark.read(NESTED).write());

  private static final Map<Input, StructType> SCHEMAS = new EnumMap<>(Input.class);

  private final String format;

  @SuppressWarnings("ImmutableEnumChecker") // The recipes hold no state.
  private final Function<Spark, DataFrameWriter<Row>> recipe;

  Input(String query) {
    this(spark -> generate(spark, query).write());
  }

  Input(Function<Spark, DataFrameWriter<Row>> recipe) {
    this("parquet", recipe);
  }

  Input(String format, Function<Spark, DataFrameWriter<Row>> recipe) {
    this.format = format;
    this.recipe = recipe;
  }

  public String path() {
    Path owner = Reference.folder().orElse(Spark.WORK);
    return owner.resolve("inputs").resolve(name()).toString();
  }

  static int written() {
    return SCHEMAS.size();
  }

  Dataset<Row> read(Spark spark) {
    if (!SCHEMAS.containsKey(this)) {
      // A new session has none of the settings of the write that asks.
      Spark stock = spark.newStockSession();
      if (!Files.exists(Path.of(path()))) {
        recipe.apply(stock).format(format).save(path());
      }
      SCHEMAS.put(this, stock.session().read().format(format).load(path()).schema());
    }
    return spark.session().read().format(format).schema(SCHEMAS.get(this)).load(path());
  }

  private static Dataset<Row> generate(Spark spark, String query) {
    return spark.session().sql(RandomSql.expand(query));
  }
}
