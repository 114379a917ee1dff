package io.rowview.advice.parquet;

import static io.rowview.advice.Rows.array;
import static io.rowview.advice.Rows.rows;
import static io.rowview.advice.Rows.struct;
import static io.rowview.advice.Rows.text;
import static io.rowview.advice.parquet.SameBytesTest.assertSame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.engine.format.Converters;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;
import org.apache.spark.unsafe.types.VariantVal;
import org.junit.jupiter.api.Test;

/** The cases that random data seldom or never meets. */
class ParquetEdgeCasesTest {
  private final Random random = new Random(1);

  /** Ids come in blocks that end within a group of eight, and within a run. */
  @Test
  void writesPagesOfManyIdsOfMoreThanSixteenBits() {
    int[] next = {0};
    assertSameBytes(
        withLargePages("a array<int>"),
        rows(1300, i -> array(211, j -> i < 330 ? next[0]++ : i < 700 ? i / 9 : j)));
  }

  @Test
  void cutsLargePagesOfBooleansIntoStocksPieces() {
    assertSameBytes(
        withLargePages("a array<boolean>"), rows(100, i -> array(613, j -> random.nextBoolean())));
  }

  @Test
  void splitsLargePagesIntoStreams() {
    assertSameBytes(
        withLargePages("s struct<f: float, d: double>")
            .set("parquet.page.size", 50_000)
            .set("parquet.enable.dictionary", false)
            .set("parquet.enable.bytestreamsplit", true),
        rows(15_000, i -> struct(random.nextFloat(), random.nextDouble())));
  }

  @Test
  void writesBooleansAndFixedDecimalsInVersionTwoPages() {
    assertSameBytes(
        files("s struct<b: boolean, d: decimal(12, 2)>")
            .set("parquet.writer.version", "v2")
            .set("parquet.enable.dictionary", false)
            .set("parquet.page.row.count.limit", 100)
            .set("spark.sql.parquet.writeLegacyFormat", true),
        rows(1500, i -> struct(i % 700 < 450, Decimal.apply(i * 7919L, 12, 2))));
  }

  @Test
  void keepsTheDictionaryOfEarlierPagesAfterFallingBackWithoutBudget() {
    ParquetFiles files =
        files("n int")
            .set("parquet.page.row.count.limit", 100)
            .set("parquet.dictionary.page.size", 400);
    List<InternalRow> rows = rows(1000, i -> i < 300 ? 1 + i % 5 : i);
    InTask.run(
        () -> {
          InTask.leaveOfBudget(0);
          assertSame(files.stock(rows), files.patched(rows), files);
        });
  }

  @Test
  void fallsBackAtAValueThatOverfillsTheDictionaryByItself() {
    for (String version : List.of("v1", "v2")) {
      for (int longRow : List.of(0, 50, 99, 100, 250)) {
        assertSameBytes(
            files("s string")
                .set("parquet.writer.version", version)
                .set("parquet.compression", "LZO")
                .set("parquet.page.row.count.limit", 100)
                .set("parquet.dictionary.page.size", 400),
            rows(300, i -> text(i == longRow ? "x".repeat(401) : "value " + i % 5)));
      }
    }
  }

  /** After many nulls, parquet-java looks at the row group after every row. */
  @Test
  void endsARowGroupWithinABurstOfValuesAfterManyNulls() {
    Map.<String, IntFunction<Object>>of(
            "bigint", i -> (long) i,
            "string", i -> text("a long value, number " + i),
            "struct<a: bigint>", i -> struct((long) i),
            "array<bigint>", i -> array(3, j -> (long) i))
        .forEach(
            (type, value) ->
                assertSameBytes(
                    files("a " + type)
                        .set("parquet.enable.dictionary", false)
                        .set("parquet.block.size", 2000),
                    rows(4000, i -> i < 3000 ? null : value.apply(i))));
  }

  @Test
  void writesFilesOfOneSchemaWithDifferentStoredTypesInOneTask() {
    List<InternalRow> rows = rows(10, i -> i * 1_234_567L);
    InTask.run(
        () -> {
          for (String type : List.of("INT96", "TIMESTAMP_MILLIS", "TIMESTAMP_MILLIS", "INT96")) {
            ParquetFiles files =
                files("t timestamp").set("spark.sql.parquet.outputTimestampType", type);
            assertSame(files.stock(rows), files.patched(rows), files);
          }
        });
  }

  @Test
  void shredsVariantsAtAnyDepthAsStockDoes() {
    String layout = "s struct<n: int, v: %1$s, a: array<%1$s>, m: map<int, %1$s>>, n int";
    DataType parts =
        SparkShreddingUtils.variantShreddingSchema(StructType.fromDDL("n bigint"), true, false);
    StructType given = StructType.fromDDL(layout.formatted("variant"));
    StructType stored =
        (StructType)
            Converters.replacing(
                given,
                type ->
                    type instanceof VariantType
                        ? SparkShreddingUtils.addWriteShreddingMetadata((StructType) parts)
                        : type);
    IntFunction<Object> value =
        i ->
            i % 5 == 0
                ? null
                : variant(i % 3 == 0 ? "[" + i + "]" : "{\"n\": " + i + ", \"x\": 1}");
    List<InternalRow> rows =
        IntStream.range(0, 1500)
            .mapToObj(
                i ->
                    struct(
                        struct(
                            i,
                            value.apply(i),
                            array(i % 3, j -> value.apply(i + j)),
                            new ArrayBasedMapData(
                                array(2, j -> j), array(2, j -> value.apply(i - j)))),
                        i))
            .toList();
    ParquetFiles files =
        new ParquetFiles(given)
            .set(ParquetWriteSupport.SPARK_VARIANT_SHREDDING_SCHEMA(), stored.json());
    InTask.run(
        () -> {
          byte[] stock = files.stock(rows);
          assertThat(new String(stock, ISO_8859_1)).contains("typed_value");
          assertSame(stock, files.patched(rows), files);
          assertSame(stock, files.patchedFromDictionaries(rows, random), files);
        });
  }

  @Test
  void writesOrRejectsDecimalsWithTooManyDigitsAsStockDoes() {
    long unscaled = 0x123456789AL;
    assertSameBytes(
        files("d decimal(3, 1)").set("spark.sql.parquet.writeLegacyFormat", true),
        RandomData.unsafe(
            StructType.fromDDL("d bigint"), rows(20, i -> i % 2 == 0 ? unscaled * i : i)));
    assertSameError(
        files("a array<decimal(3, 1)>"),
        RandomData.unsafe(
            StructType.fromDDL("a array<bigint>"), rows(1, i -> array(2, j -> unscaled))));
  }

  /** The null comes in a later column than the date that fails too, but in an earlier row. */
  @Test
  void rejectsANullInARequiredFieldBeforeTheErrorsOfLaterRows() {
    assertSameError(
        files("s struct<d: date, n: int not null>")
            .set("parquet.validation", true)
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION"),
        rows(9, i -> struct(i == 7 ? -200_000 : 0, i == 5 ? null : i)));
  }

  @Test
  void failsAsStockDoesOnANullKey() {
    assertSameError(
        files("m map<string, int>"),
        rows(
            3,
            i ->
                new ArrayBasedMapData(array(i, j -> j == 1 ? null : text("k")), array(i, j -> j))));
  }

  private static ParquetFiles files(String schema) {
    return new ParquetFiles(StructType.fromDDL(schema));
  }

  /** The codec of the tests shows in which pieces it is given a page. */
  private static ParquetFiles withLargePages(String schema) {
    return files(schema).set("parquet.compression", "LZO").set("parquet.page.size", 1 << 22);
  }

  private static void assertSameBytes(ParquetFiles files, List<InternalRow> rows) {
    InTask.run(() -> assertSame(files.stock(rows), files.patched(rows), files));
  }

  private static void assertSameError(ParquetFiles files, List<InternalRow> rows) {
    InTask.run(
        () ->
            assertThat(catchThrowable(() -> files.patched(rows)))
                .hasSameClassAs(catchThrowable(() -> files.stock(rows))));
  }

  private static VariantVal variant(String json) {
    try {
      Variant parsed = VariantBuilder.parseJson(json, false);
      return new VariantVal(parsed.getValue(), parsed.getMetadata());
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }
}
