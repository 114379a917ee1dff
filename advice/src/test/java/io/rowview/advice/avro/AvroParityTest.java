package io.rowview.advice.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.avro.AvroFiles.Outcome;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.avro.generic.GenericData;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Avro's blocks and errors against stock's. */
class AvroParityTest {
  private static final String REBASE = "spark.sql.avro.datetimeRebaseModeInWrite";

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void writesStocksBlocksForRandomTables(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema =
        (StructType) withStringKeys(seed % 15 == 0 ? data.wideStructs() : data.schema());
    AvroFiles files =
        AvroFiles.of(
            schema,
            Map.of(
                "mapreduce.output.fileoutputformat.compress", "true",
                "avro.output.codec", data.oneOf("null", "null", "snappy", "deflate", "zstandard"),
                "avro.mapred.sync.interval", data.oneOf("32", "1000", "64000")));
    List<InternalRow> rows =
        data.rows(schema, data.oneOf(0, 1, 100, 400)).stream()
            .map(row -> (InternalRow) withDistinctKeys(row, schema))
            .toList();
    Map<String, String> session =
        Map.of(
            REBASE,
            data.oneOf("CORRECTED", "CORRECTED", "LEGACY", "EXCEPTION"),
            "spark.sql.session.timeZone",
            "America/Los_Angeles");

    try (InTask task = new InTask(session)) {
      Outcome stock = files.stock(rows);
      assertThat(files.patched(RandomData.unsafe(schema, rows))).isEqualTo(stock);
      assertThat(files.patched(rows)).isEqualTo(stock);
      assertThat(fallbacks()).as("rows left to Spark").isEqualTo(stock.error().isEmpty() ? 0 : 2);
      assertThat(files.patchedFromBatches(rows, data)).isEqualTo(stock);
    }
  }

  /** "Aa" and "BB" have one hash, so their strings fill a bucket until it is a tree. */
  @Example
  void ordersEntriesAsSparksHashMapDoes() {
    Random random = new Random(1);
    List<IntFunction<String>> keys =
        List.of(
            i -> "k" + i,
            i -> i + ":" + random.nextInt(),
            i -> "é" + i,
            i -> Integer.toBinaryString(i + 4096).replace("0", "Aa").replace("1", "BB"),
            i -> String.valueOf((char) (i % 8 * 16)) + "\0".repeat(i / 8));
    List<InternalRow> rows = new ArrayList<>();
    for (IntFunction<String> key : keys) {
      IntStream.concat(IntStream.range(0, 70), IntStream.of(768, 769, 1024, 1025))
          .mapToObj(
              size -> IntStream.range(0, size).mapToObj(key).map(UTF8String::fromString).toArray())
          .filter(some -> some.length < 70 || ((UTF8String) some[some.length - 1]).numBytes() < 40)
          .forEach(some -> rows.add(row(mapOf(some))));
    }

    check(AvroFiles.of(StructType.fromDDL("m map<string, int>"), Map.of()), rows, "", 0);
  }

  @Example
  void replacesInvalidBytesInKeysAndLeavesRepeatedKeysToSpark() {
    UTF8String invalid = UTF8String.fromBytes(new byte[] {(byte) 0x80});
    UTF8String alsoInvalid = UTF8String.fromBytes(new byte[] {(byte) 0xC2});
    List<InternalRow> rows =
        List.of(
            row(mapOf(invalid, text("a"))),
            row(mapOf(invalid, alsoInvalid)),
            row(mapOf(text("a"), text("b"), text("a"))));

    check(AvroFiles.of(StructType.fromDDL("m map<string, int>"), Map.of()), rows, "", 2);
  }

  @Example
  void servesTheUsersOwnSchema() {
    String decimal = "'logicalType': 'decimal', 'scale': 2, 'precision': ";
    AvroFiles files =
        AvroFiles.of(
            "n long, x double, narrow decimal(9,2), wide decimal(38,2), padded decimal(20,2), ts timestamp,"
                + " ntz timestamp_ntz, plain timestamp, either struct<member0:int,member1:array<string>>,"
                + " nothing void",
            """
            {'name': 'extra', 'type': ['string', 'null']},
            {'name': 'either', 'type': ['int', 'null', {'type': 'array', 'items': ['null', 'string']}]},
            {'name': 'X', 'type': ['null', 'float', 'double']},
            {'name': 'n', 'type': ['long', 'int', 'null']},
            {'name': 'narrow', 'type': ['null', {'type': 'bytes', %1$s 9}]},
            {'name': 'wide', 'type': ['null', {'type': 'bytes', %1$s 38}]},
            {'name': 'padded', 'type': ['null', {'type': 'fixed', 'name': 'p', 'size': 19, %1$s 20}]},
            {'name': 'ts', 'type': ['null', {'type': 'long', 'logicalType': 'timestamp-millis'}]},
            {'name': 'ntz', 'type': ['null', {'type': 'long', 'logicalType': 'local-timestamp-millis'}]},
            {'name': 'plain', 'type': ['null', 'long']},
            {'name': 'nothing', 'type': ['null']}"""
                .formatted(decimal),
            false);

    for (int seed = 0; seed < 8; seed++) {
      check(files, new RandomData(seed).rows(files.schema(), 300), "", 0);
    }
  }

  @Example
  void matchesFieldsByPositionIfAskedTo() {
    AvroFiles files =
        AvroFiles.of(
            "a int, b int", "{'name': 'b', 'type': 'int'}, {'name': 'a', 'type': 'int'}", true);

    check(files, List.of(row(1, 2)), "", 0);
  }

  @Example
  void failsAsStockOnAValueThatTheSchemaForbids() {
    AvroFiles files =
        AvroFiles.of(
            "e string, f binary, l array<int>",
            """
            {'name': 'l', 'type': {'type': 'array', 'items': 'int'}},
            {'name': 'f', 'type': {'type': 'fixed', 'name': 'f', 'size': 2}},
            {'name': 'e', 'type': {'type': 'enum', 'name': 'e', 'symbols': ['x', 'y']}}""",
            false);
    InternalRow good = row(text("y"), new byte[2], array(1, 2));

    Map.of(
            "not defined in enum", row(text("z"), new byte[3], array(1)),
            "FIXED type", row(text("x"), new byte[3], array(1)),
            "AVRO_CANNOT_WRITE_NULL_FIELD", row(text("x"), null, array(1)),
            "NullPointerException", row(text("x"), new byte[2], array(1, null)))
        .forEach((error, bad) -> check(files, List.of(good, good, bad, good), error, 1));
  }

  @Example
  void failsAsStockOnADecimalWithTooManyDigits() {
    InternalRow row = UnsafeProjection.create(StructType.fromDDL("d long")).apply(row(1000L));

    check(
        AvroFiles.of(StructType.fromDDL("d decimal(3,0)"), Map.of()),
        List.of(row),
        "precision 4",
        1);
  }

  @Example
  void leavesARowToSparkThatIsTooLargeToGather() {
    List<InternalRow> rows =
        List.of(
            row(text("a")),
            row(text("b".repeat(200_000))),
            row(text("c".repeat(70_000))),
            row(text("d")));

    check(AvroFiles.of(StructType.fromDDL("s string"), Map.of()), rows, "", 1);
  }

  @Example
  void declinesASchemaThatSparkRejectsOnlyAtTheFirstRow() {
    AvroFiles files = AvroFiles.of("a int", "{'name': 'a', 'type': 'string'}", false);

    InTask.run(
        () -> {
          assertThat(files.declined(List.of())).isEqualTo(new Outcome("", ""));
          assertThat(files.declined(List.of(row(1))).error())
              .contains("IncompatibleSchemaException")
              .isEqualTo(files.stock(List.of(row(1))).error());
        });
  }

  @Example
  void declinesAnotherDataModel() {
    Map<String, String> model =
        Map.of("avro.serialization.data.model", GenericData.class.getName());
    AvroFiles files = AvroFiles.of(StructType.fromDDL("a int"), model);

    InTask.run(
        () -> assertThat(files.declined(List.of(row(1)))).isEqualTo(files.stock(List.of(row(1)))));
  }

  private static void check(
      AvroFiles files, List<InternalRow> given, String error, long leftToSpark) {
    List<InternalRow> rows =
        given.get(0) instanceof UnsafeRow ? given : RandomData.unsafe(files.schema(), given);
    try (InTask task = new InTask(Map.of(REBASE, "CORRECTED"))) {
      Outcome stock = files.stock(rows);
      assertThat(stock.blocks().isEmpty()).isEqualTo(rows.size() == 1 && !error.isEmpty());
      assertThat(stock.error()).contains(error).matches(text -> text.isEmpty() == error.isEmpty());
      assertThat(files.patched(rows)).isEqualTo(stock);
      assertThat(fallbacks()).as("rows left to Spark").isEqualTo(leftToSpark);
    }
  }

  private static long fallbacks() {
    return InTask.task().counters().fallbacks().getOrDefault("avro", 0L);
  }

  private static DataType withStringKeys(DataType type) {
    if (type instanceof StructType struct) {
      return new StructType(
          Stream.of(struct.fields())
              .map(
                  f ->
                      DataTypes.createStructField(
                          f.name(), withStringKeys(f.dataType()), f.nullable()))
              .toArray(StructField[]::new));
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(withStringKeys(array.elementType()), array.containsNull());
    }
    return type instanceof MapType map
        ? new MapType(
            DataTypes.StringType, withStringKeys(map.valueType()), map.valueContainsNull())
        : type;
  }

  /** Changes the value in place. Every other map gets keys in ASCII. */
  private static Object withDistinctKeys(Object value, DataType type) {
    if (value instanceof InternalRow struct) {
      StructField[] fields = ((StructType) type).fields();
      for (int i = 0; i < fields.length; i++) {
        withDistinctKeys(struct.get(i, fields[i].dataType()), fields[i].dataType());
      }
    } else if (value instanceof ArrayData array) {
      Stream.of(array.array())
          .forEach(each -> withDistinctKeys(each, ((ArrayType) type).elementType()));
    } else if (value instanceof MapData map) {
      Object[] keys = map.keyArray().array();
      Arrays.setAll(
          keys, i -> text(i + ":" + (keys.length % 2 == 0 ? keys[i] : keys[i].hashCode())));
      withDistinctKeys(map.valueArray(), DataTypes.createArrayType(((MapType) type).valueType()));
    }
    return value;
  }

  private static InternalRow row(Object... values) {
    return new GenericInternalRow(values);
  }

  private static ArrayData array(Object... values) {
    return new GenericArrayData(values);
  }

  private static MapData mapOf(Object... keys) {
    return new ArrayBasedMapData(
        array(keys), array(IntStream.range(0, keys.length).boxed().toArray()));
  }

  private static UTF8String text(String value) {
    return UTF8String.fromString(value);
  }
}
