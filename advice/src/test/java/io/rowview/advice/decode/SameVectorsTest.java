package io.rowview.advice.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.Rows;
import io.rowview.advice.parquet.ParquetFiles;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;

/** Spark's vectorized reader with the patch, against the same reader without it. */
class SameVectorsTest {
  private static final Map<String, String> STOCK = Map.of("spark.rowview.disable", "scan");
  private static final Map<String, String> VERIFIED = Map.of("spark.rowview.verify", "1");

  /** The reader refuses INT96 when it is opened by a path. ScanApp covers that type. */
  private static final String TIMESTAMPS = "spark.sql.parquet.outputTimestampType";

  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Read(byte[] file, int batchRows, String rebase) {}

  @BeforeContainer
  static void patch() throws ReflectiveOperationException {
    PatchedReader.install();
  }

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void readsWhatStockReads(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema().add("always", "long");
    String pages = data.oneOf("v1", "v1", "v1", "v2");
    Read read =
        new Read(
            write(schema, data, data.oneOf("SNAPPY", "UNCOMPRESSED"), pages),
            data.oneOf(17, 100, 777, 4096),
            data.oneOf("CORRECTED", "CORRECTED", "LEGACY", "EXCEPTION"));
    List<Object> stock = outcome(read, STOCK);
    PatchedReader.taken = 0;

    assertThat(outcome(read, Map.of()).equals(stock)).as(schema.simpleString()).isTrue();
    assertThat(outcome(read, VERIFIED).equals(stock)).as(schema.simpleString()).isTrue();
    if (read.rebase.equals("CORRECTED")) {
      assertThat(stock).allMatch(InternalRow.class::isInstance);
      // In v2 pages, every column may have an encoding that is left to Spark.
      assertThat(PatchedReader.taken > 0 || pages.equals("v2")).as("the patch ran").isTrue();
    }
  }

  @Property(tries = 30, seed = "2", shrinking = ShrinkingMode.OFF)
  void failsOrGoesOnAsStockDoesInACorruptFile(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema().add("always", "long");
    String pages = data.oneOf("v1", "v1", "v2");
    byte[] sound = write(schema, data, data.oneOf("SNAPPY", "UNCOMPRESSED", "UNCOMPRESSED"), pages);
    List<Object> soundRows = outcome(new Read(sound, 200, "CORRECTED"), STOCK);
    int footer = ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).getInt(sound.length - 8);
    for (int i = 0; i < 15; i++) {
      byte[] corrupt = sound.clone();
      int at = 4 + data.random().nextInt(sound.length - footer - 12);
      corrupt[at] ^= (byte) (1 << data.random().nextInt(8));
      Read read = new Read(corrupt, 200, "CORRECTED");
      PatchedReader.taken = 0;
      List<Object> stock = outcome(read, STOCK);
      assertThat(PatchedReader.taken).as("pieces that the patch took of stock's read").isZero();

      assertThat(outcome(read, Map.of()).equals(stock))
          .as("byte %d of %s", at, schema.simpleString())
          .isTrue();
      boolean failed = !stock.stream().allMatch(InternalRow.class::isInstance);
      if (PatchedReader.taken > 0) {
        Statistics.collect(
            failed ? "failed" : stock.equals(soundRows) ? "unharmed" : "other values");
      } else {
        assertThat(failed || pages.equals("v2")).as("the patch ran, or had no chance").isTrue();
      }
    }
    Statistics.coverage(
        patched -> {
          patched.check("failed").count(files -> files > 0);
          patched.check("other values").count(files -> files > 0);
        });
  }

  @Example
  void takesEveryPieceOfSoundPages() throws IOException {
    StructType schema =
        StructType.fromDDL(
            "a int, b array<string>, c struct<d: double, e: map<long, decimal(30, 2)>>, f timestamp");
    List<InternalRow> rows = new RandomData(3).rows(schema, 4000);
    for (boolean dictionary : new boolean[] {true, false}) {
      byte[] file;
      try (InTask task = new InTask()) {
        file =
            new ParquetFiles(schema)
                .set(TIMESTAMPS, "TIMESTAMP_MICROS")
                .set("parquet.enable.dictionary", dictionary)
                .stock(rows);
      }
      PatchedReader.leftToSpark = 0;

      assertThat(outcome(new Read(file, 1000, "CORRECTED"), Map.of())).hasSize(4000);
      assertThat(PatchedReader.leftToSpark).isZero();
    }
  }

  /** Stretches without nulls, of nulls alone and of both are read in different ways. */
  @Example
  void readsEachPlainTypeAndLongListsInShortAndLongBatches() throws IOException {
    StructType schema =
        StructType.fromDDL(
            "s struct<i: int, l: long, f: float, d: double, t: string, n: decimal(5, 1),"
                + " m: decimal(18, 1), w: decimal(30, 1), a: array<int>>");
    Random random = new Random(1);
    List<InternalRow> rows =
        Rows.rows(
            1500,
            i ->
                i / 250 == 2 || (i / 250 % 2 == 1 && random.nextBoolean())
                    ? null
                    : Rows.struct(
                        i,
                        -77L * i,
                        i / 3f,
                        i / 7d,
                        Rows.text("x".repeat(i % 40)),
                        Decimal.apply(700L - i, 5, 1),
                        Decimal.apply((700L - i) << 40, 18, 1),
                        Decimal.apply((long) i, 30, 1),
                        Rows.array(i % 90, j -> j)));
    byte[] file;
    try (InTask task = new InTask()) {
      file =
          new ParquetFiles(schema)
              .set("parquet.enable.dictionary", false)
              .set("spark.sql.parquet.writeLegacyFormat", true)
              .stock(rows);
    }
    for (int batchRows : new int[] {20, 400}) {
      Read read = new Read(file, batchRows, "CORRECTED");
      List<Object> stock = outcome(read, STOCK);
      PatchedReader.leftToSpark = 0;
      assertThat(stock).hasSize(1500);
      assertThat(outcome(read, Map.of()).equals(stock)).isTrue();
      assertThat(outcome(read, VERIFIED).equals(stock)).isTrue();
      assertThat(PatchedReader.leftToSpark).isZero();
    }
  }

  private static byte[] write(StructType schema, RandomData data, String codec, String pages) {
    try (InTask task = new InTask()) {
      boolean dictionary = data.random().nextBoolean();
      return new ParquetFiles(schema)
          .set("parquet.compression", codec)
          .set("parquet.enable.dictionary", dictionary)
          .set("parquet.dictionary.page.size", data.oneOf(300, 1 << 20))
          .set("parquet.page.size", data.oneOf(700, 1 << 20))
          .set("parquet.block.size", data.oneOf(20_000, 1 << 27))
          .set("parquet.writer.version", dictionary ? pages : "v1")
          .set("spark.sql.parquet.writeLegacyFormat", data.random().nextInt(3) == 0)
          .set(TIMESTAMPS, "TIMESTAMP_MICROS")
          .stock(data.rows(schema, data.oneOf(300, 2500)));
    }
  }

  /** The rows, and then the classes of the error if there is one. */
  private static List<Object> outcome(Read read, Map<String, String> session) throws IOException {
    List<Object> outcome = new ArrayList<>();
    Path path = Files.write(Files.createTempFile("rowview", ".parquet"), read.file);
    try (InTask task = new InTask(session);
        VectorizedParquetRecordReader reader =
            new VectorizedParquetRecordReader(
                null, read.rebase, "UTC", read.rebase, "UTC", false, read.batchRows)) {
      InTask.task();
      reader.initialize(path.toString(), null);
      StructType schema = new StructType();
      for (int i = 0; i < reader.resultBatch().numCols(); i++) {
        schema = schema.add("c" + i, reader.resultBatch().column(i).dataType().asNullable());
      }
      UnsafeProjection toUnsafe = UnsafeProjection.create(schema);
      while (reader.nextKeyValue()) {
        outcome.add(toUnsafe.apply((InternalRow) reader.getCurrentValue()).copy());
      }
    } catch (IOException | RuntimeException | AssertionError failure) {
      outcome.add(ExceptionUtils.getThrowableList(failure).stream().map(Object::getClass).toList());
    } finally {
      Files.delete(path);
    }
    return outcome;
  }
}
