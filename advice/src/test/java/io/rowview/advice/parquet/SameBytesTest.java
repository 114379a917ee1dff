package io.rowview.advice.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.plan.vector.KnownVectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.package$;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Whole files, footers included, against stock's in the same JVM. */
public class SameBytesTest {
  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesFromRows(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = data(seed);
          StructType schema = data.schema();
          InTask.leaveOfBudget(data.oneOf(0, 20_000, 1 << 20));
          ParquetFiles files = randomSettings(schema, data);
          // The second file is written by the encoder that the first has used.
          for (int file = 0; file < 2; file++) {
            List<InternalRow> rows = data.rows(schema, rowCount(data));
            if (data.random().nextInt(4) > 0) {
              rows = RandomData.unsafe(schema, rows);
            }
            assertSame(files.stock(rows), files.patched(rows), files);
          }
        });
  }

  @Property(tries = 150, seed = "2", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesFromBatches(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType schema = data.schema();
          ParquetFiles files = randomSettings(schema, data);
          List<InternalRow> rows = data.rows(schema, rowCount(data));
          byte[] patched =
              files.write(
                  writer ->
                      Batches.feed(
                          schema,
                          rows,
                          data,
                          new KnownVectors(type -> false, feature -> true),
                          files.encoder(writer)));
          assertSame(files.stock(rows), patched, files);
        });
  }

  @Property(tries = 50, seed = "7", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesFromASourcesDictionaries(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType schema =
              data.schema().add("s", "string").add("d", "double").add("day", "date");
          InTask.leaveOfBudget(data.oneOf(0, 1 << 20, 1 << 20));
          ParquetFiles files = randomSettings(schema, data).set("parquet.enable.dictionary", true);
          List<InternalRow> rows = data.rows(schema, 1500);
          assertSame(files.stock(rows), files.patchedFromDictionaries(rows, data.random()), files);
        });
  }

  /** parquet-java then looks at the row group after every row. */
  @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
  public void cutsRowGroupsOfLessThanAByteARowAsStockDoes(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType schema =
              StructType.fromDDL(
                  data.oneOf("a boolean", "a string", "a struct<b: array<string>, c: int>"));
          double share = data.oneOf(0.002, 0.05, 0.3);
          InternalRow nulls = new GenericInternalRow(1);
          List<InternalRow> rows =
              data.rows(schema, 30_000).stream()
                  .map(row -> data.random().nextDouble() < share ? row : nulls)
                  .toList();
          ParquetFiles files =
              randomSettings(schema, data)
                  .set("parquet.block.size", data.oneOf(900, 4000, 1 << 27));
          assertSame(files.stock(rows), files.patched(rows), files);
        });
  }

  /** A row of several megabytes is written in slices, and its pages have several blocks of ids. */
  @Property(tries = 25, seed = "4", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesForHugeRows(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType element = data.schema();
          List<InternalRow> some = data.rows(element, 700);
          DataType list = DataTypes.createArrayType(element, data.random().nextBoolean());
          StructType schema =
              new StructType()
                  .add("n", "int")
                  .add(
                      "s",
                      new StructType()
                          .add("m", DataTypes.createMapType(DataTypes.IntegerType, list)));
          List<InternalRow> rows = new ArrayList<>();
          for (int length : new int[] {3, data.oneOf(9000, 80_000), 0, 5}) {
            Object[] elements =
                IntStream.range(0, length).mapToObj(i -> some.get(i / 3 % 700)).toArray();
            Object[] values = {
              new GenericArrayData(elements), null, new GenericArrayData(some.toArray())
            };
            MapData map =
                new ArrayBasedMapData(
                    new GenericArrayData(new int[] {1, 2, 3}), new GenericArrayData(values));
            rows.add(
                new GenericInternalRow(
                    new Object[] {length, new GenericInternalRow(new Object[] {map})}));
          }
          List<InternalRow> given =
              data.random().nextBoolean() ? rows : RandomData.unsafe(schema, rows);
          ParquetFiles files = randomSettings(schema, data);

          assertSame(files.stock(given), files.patched(given), files);
        });
  }

  @Property(tries = 5, seed = "5", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesForSparseWideStructs(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType schema = data.wideStructs();
          List<InternalRow> rows = data.rows(schema, 500);
          ParquetFiles files = randomSettings(schema, data);
          byte[] stock = files.stock(rows);
          assertSame(stock, files.patched(RandomData.unsafe(schema, rows)), files);
          assertSame(
              stock,
              files.write(
                  writer ->
                      Batches.feed(
                          schema,
                          rows,
                          data,
                          new KnownVectors(type -> false, feature -> true),
                          files.encoder(writer))),
              files);
        });
  }

  /** The nulls are held back over many slices and rows, while row groups are checked. */
  @Property(tries = 6, seed = "6", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesForLongRunsOfNullStructs(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = new RandomData(seed);
          StructType element = StructType.fromDDL("a int, b struct<c: string>");
          StructType schema = new StructType().add("a", DataTypes.createArrayType(element));
          List<InternalRow> rows = new ArrayList<>();
          for (int row = 0; row < 150; row++) {
            Object[] elements = new Object[row % 50 == 9 ? 40_000 : data.oneOf(0, 1, 5, 5, 30)];
            if (elements.length > 0 && data.random().nextInt(20) == 0) {
              elements[elements.length / 2] = data.rows(element, 1).get(0);
            }
            rows.add(new GenericInternalRow(new Object[] {new GenericArrayData(elements)}));
          }
          ParquetFiles files = randomSettings(schema, data);
          assertSame(files.stock(rows), files.patched(RandomData.unsafe(schema, rows)), files);
        });
  }

  @Example
  public void throwsTheErrorOfTheEarliestRowWhateverItsColumn() {
    StructType schema = StructType.fromDDL("a array<struct<d: date, t: timestamp>>");
    Object[] elements = {
      new GenericInternalRow(new Object[] {0, Long.MIN_VALUE / 1000}),
      new GenericInternalRow(new Object[] {-200_000, 0L})
    };
    List<InternalRow> rows =
        List.of(new GenericInternalRow(new Object[] {new GenericArrayData(elements)}));
    ParquetFiles files =
        new ParquetFiles(schema)
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION")
            .set("spark.sql.parquet.int96RebaseModeInWrite", "EXCEPTION");

    InTask.run(
        () ->
            assertThat(catchThrowable(() -> files.patched(rows)))
                .hasMessageContaining("int96RebaseModeInWrite")
                .hasMessage(catchThrowable(() -> files.stock(rows)).getMessage()));
  }

  public static RandomData data(long seed) {
    String spark = package$.MODULE$.SPARK_VERSION();
    return new RandomData(
        seed,
        List.of("4.0 variant", "4.0 string collate utf8_lcase", "4.1 time(6)", "4.1 void").stream()
            .filter(type -> spark.compareTo(type.substring(0, 3)) > 0)
            .map(type -> DataType.fromDDL(type.substring(4)))
            .toArray(DataType[]::new));
  }

  public static int rowCount(RandomData data) {
    return data.oneOf(0, 1, 8, 100, 700, 2500, 2500, 6000) + data.random().nextInt(2) * 37;
  }

  public static void assertSame(byte[] stock, byte[] patched, Object context) {
    assertThat(Arrays.mismatch(stock, patched))
        .as("first difference in %d bytes of %s", stock.length, context)
        .isEqualTo(-1);
  }

  public static ParquetFiles randomSettings(StructType schema, RandomData data) {
    ParquetFiles files =
        new ParquetFiles(schema)
            .set(
                "parquet.compression",
                data.oneOf(
                    "UNCOMPRESSED",
                    "SNAPPY",
                    "ZSTD",
                    "GZIP",
                    "LZ4_RAW",
                    "LZ4",
                    "LZO",
                    "LZO",
                    "LZO"))
            .set("parquet.writer.version", data.oneOf("v1", "v1", "v2"))
            .set("parquet.page.size", data.oneOf(64, 700, 5000, 1 << 20))
            .set("parquet.block.size", data.oneOf(200, 3000, 12_000, 50_000, 1 << 27))
            .set("parquet.dictionary.page.size", data.oneOf(64, 1000, 20_000, 1 << 20))
            .set("parquet.enable.dictionary", data.oneOf(true, true, true, false))
            .set("parquet.page.row.count.limit", data.oneOf(13, 333, 20_000, 20_000))
            .set("parquet.page.value.count.threshold", data.oneOf(500, 1 << 30, 1 << 30))
            .set("parquet.block.row.count.limit", data.oneOf(777, 1 << 30, 1 << 30))
            .set("parquet.page.size.row.check.min", data.oneOf(1, 7, 100, 100))
            .set("parquet.page.size.row.check.max", data.oneOf(150, 10_000))
            .set("parquet.page.size.check.estimate", data.oneOf(true, true, false))
            .set("parquet.bloom.filter.enabled", data.oneOf(true, false, false))
            .set("parquet.bloom.filter.adaptive.enabled", data.oneOf(true, false))
            .set("parquet.bloom.filter.max.bytes", 4096)
            .set("parquet.enable.bytestreamsplit", data.oneOf(true, false, false))
            .set("parquet.column.statistics.enabled", data.oneOf(true, true, true, false))
            .set("parquet.size.statistics.enabled", data.oneOf(true, true, true, false))
            .set("parquet.validation", data.oneOf(true, false, false))
            .set("parquet.writer.max-padding", data.oneOf(0, 3000))
            .set("spark.sql.parquet.writeLegacyFormat", data.oneOf(true, false, false))
            .set(
                "spark.sql.parquet.outputTimestampType",
                data.oneOf("INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"))
            .set("spark.sql.session.timeZone", "America/Los_Angeles")
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", data.oneOf("CORRECTED", "LEGACY"))
            .set("spark.sql.parquet.int96RebaseModeInWrite", data.oneOf("CORRECTED", "LEGACY"));
    return data.random().nextInt(4) == 0 ? files.onSmallBlocks() : files;
  }
}
