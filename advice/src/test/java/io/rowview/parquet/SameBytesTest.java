package io.rowview.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.testing.Batches;
import io.rowview.testing.InTask;
import io.rowview.testing.RandomData;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.package$;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Whole files, footers included, against stock's in the same JVM. */
public class SameBytesTest {
  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  public void writesStocksBytesFromRows(@ForAll long seed) {
    InTask.run(
        () -> {
          RandomData data = data(seed);
          StructType schema = data.schema();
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
              files.write(writer -> Batches.feed(schema, rows, data, ParquetFiles.encoder(writer)));
          assertSame(files.stock(rows), patched, files);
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
                data.oneOf("UNCOMPRESSED", "SNAPPY", "ZSTD", "GZIP", "LZ4_RAW"))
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
