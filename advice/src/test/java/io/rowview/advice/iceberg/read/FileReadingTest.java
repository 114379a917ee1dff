package io.rowview.advice.iceberg.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.task.Task;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.verify.SourceVerification;
import io.rowview.engine.view.DecodedRow;
import io.rowview.engine.view.VectorView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.spark.data.SparkParquetReaders;
import org.apache.iceberg.spark.data.SparkParquetWriters;
import org.apache.iceberg.spark.data.vectorized.VectorizedSparkParquetReaders;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

/** Iceberg's own readers are the oracle, on sound files and on damaged ones. */
class FileReadingTest {
  /** The rows up to any failure, and its class. */
  private record Read(List<InternalRow> rows, String failure) {}

  private record Counted(Read read, boolean decoded, long fallbacks) {}

  /** A random file with small pages, which Iceberg has written without compression. */
  private static final class Table {
    final RandomData data;
    final boolean flat;
    final Schema stored;
    final Path file;
    final int batchSize;
    long mostHeld;
    int longestArray;

    Table(long seed, boolean flat) throws IOException {
      this.flat = flat;
      data = new RandomData(seed);
      StructType type =
          Stream.generate(data::schema).filter(this::isStorable).findFirst().orElseThrow();
      stored = SparkSchemaUtil.convert(type);
      batchSize = data.oneOf(7, 300, 5000);
      file = Files.createTempFile("table", ".parquet");
      write(
          data.rows(SparkSchemaUtil.convert(stored), data.oneOf(1, 150, 3000)),
          Map.of(
              "write.parquet.page-size-bytes", data.oneOf("200", "3000", "1000000"),
              "write.parquet.dict-size-bytes", data.oneOf("64", "2000", "1000000"),
              "write.parquet.row-group-size-bytes", data.oneOf("9000", "10000000")));
    }

    /** One page of strings of these lengths, for the reader of rows. */
    Table(IntStream lengths) throws IOException {
      flat = false;
      data = new RandomData(0);
      stored = SparkSchemaUtil.convert(StructType.fromDDL("text string"));
      batchSize = 0;
      file = Files.createTempFile("table", ".parquet");
      write(
          lengths
              .<InternalRow>mapToObj(
                  length -> new GenericInternalRow(new Object[] {UTF8String.blankString(length)}))
              .toList(),
          Map.of(
              "write.parquet.page-size-bytes", "100000000", "write.parquet.dict-size-bytes", "1"));
    }

    private void write(List<InternalRow> rows, Map<String, String> properties) throws IOException {
      try (FileAppender<InternalRow> writer =
          Parquet.write(org.apache.iceberg.Files.localOutput(file.toFile()))
              .overwrite()
              .schema(stored)
              .createWriterFunc(
                  columns ->
                      SparkParquetWriters.buildWriter(SparkSchemaUtil.convert(stored), columns))
              .set("write.parquet.compression-codec", "uncompressed")
              .setAll(properties)
              .build()) {
        writer.addAll(rows);
      }
    }

    private boolean isStorable(StructType type) {
      return !type.sql().contains("INTERVAL")
          && flat
              == Shape.of(type).orElseThrow().children().stream()
                  .allMatch(field -> field.children().isEmpty());
    }

    Counted read(Schema schema, boolean decoded, Map<String, String> session) throws IOException {
      List<InternalRow> rows = new ArrayList<>();
      UnsafeProjection copy = UnsafeProjection.create(SparkSchemaUtil.convert(schema));
      Parquet.ReadBuilder builder =
          Parquet.read(org.apache.iceberg.Files.localInput(file.toFile()))
              .project(schema)
              .reuseContainers();
      if (flat) {
        builder
            .recordsPerBatch(batchSize)
            .createBatchedReaderFunc(
                columns ->
                    VectorizedSparkParquetReaders.buildReader(schema, columns, Map.of(), null));
      } else {
        builder.createReaderFunc(columns -> SparkParquetReaders.buildReader(schema, columns));
      }
      String failure = "";
      boolean views = false;
      try (InTask inTask = new InTask(session);
          CloseableIterable<Object> reader = builder.build()) {
        Task task = InTask.task();
        try {
          java.util.Iterator<Object> elements = reader.iterator();
          if (decoded) {
            FileReading.offer(
                task, SourceVerification.of(task).decodingWatcher(), reader, elements);
          }
          while (elements.hasNext()) {
            Object element = elements.next();
            if (element instanceof ColumnarBatch batch) {
              views |= batch.column(0) instanceof VectorView;
              batch.rowIterator().forEachRemaining(row -> rows.add(copy.apply(row).copy()));
            } else {
              if (element instanceof DecodedRow row) {
                views = true;
                longestArray = Math.max(longestArray, row.columns()[0].bytes.length);
                mostHeld = Math.max(mostHeld, task.budget().held());
              }
              rows.add(copy.apply((InternalRow) element).copy());
            }
          }
        } catch (RuntimeException | OutOfMemoryError thrown) {
          failure = thrown.getClass().getName();
        }
        return new Counted(
            new Read(rows, failure), views, task.counters().fallbacks().getOrDefault("scan", 0L));
      }
    }

    /** Spoils a byte in front of the footer. */
    void damage(byte[] sound) throws IOException {
      byte[] bytes = sound.clone();
      int pages = bytes.length - 8 - RawArrays.getInt(bytes, bytes.length - 8);
      int at = 4 + data.random().nextInt(pages - 4);
      bytes[at] =
          data.oneOf((byte) 0, (byte) -1, (byte) (bytes[at] ^ 1 << data.random().nextInt(8)));
      Files.write(file, bytes);
    }
  }

  @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesIcebergsRows(@ForAll long seed, @ForAll boolean flat) throws IOException {
    Table table = new Table(seed, flat);
    Schema schema = table.data.oneOf(table.stored, withAddedFields(table.stored));

    Counted ours = table.read(schema, true, table.data.oneOf(Map.of(), InTask.VERIFIED));

    Read stock = table.read(schema, false, Map.of()).read;
    Files.delete(table.file);
    assertThat(stock.failure).isEmpty();
    assertThat(ours).isEqualTo(new Counted(stock, true, 0));
  }

  @Property(tries = 60, seed = "2", shrinking = ShrinkingMode.OFF)
  void failsOrGoesOnAsIcebergDoesInADamagedFile(@ForAll long seed, @ForAll boolean flat)
      throws IOException {
    Table table = new Table(seed, flat);
    byte[] sound = Files.readAllBytes(table.file);

    for (int i = 0; i < 12; i++) {
      table.damage(sound);
      Read stock = table.read(table.stored, false, Map.of()).read;
      assertThat(table.read(table.stored, true, Map.of()).read.equals(stock))
          .as("damage %d, where Iceberg has '%s'", i, stock.failure)
          .isTrue();
    }
    Files.delete(table.file);
  }

  @Example
  void keepsNoPageOfLongStringsAndBooksItsCopies() throws IOException {
    Table table = new Table(IntStream.range(0, 300).map(i -> 100_000 + i));
    Counted ours = table.read(table.stored, true, Map.of());
    assertThat(ours.equals(new Counted(table.read(table.stored, false, Map.of()).read, true, 0)))
        .isTrue();
    Files.delete(table.file);
    assertThat(table.longestArray).isBetween(100_000, 5_000_000);
    assertThat(table.mostHeld).isBetween((long) table.longestArray, 12L << 20);
  }

  @Example
  void leavesARowBeyondTheBudgetToIceberg() throws IOException {
    Table table = new Table(IntStream.of(1, 2, 13 << 20, 3));
    Counted ours = table.read(table.stored, true, Map.of());
    assertThat(ours.equals(new Counted(table.read(table.stored, false, Map.of()).read, true, 2)))
        .isTrue();
    Files.delete(table.file);
  }

  /** The row's position, and a field that the file lacks in each struct of the row. */
  private static Schema withAddedFields(Schema stored) {
    List<Types.NestedField> fields = new ArrayList<>();
    for (Types.NestedField field : stored.columns()) {
      org.apache.iceberg.types.Type type = field.type();
      if (type.isStructType()) {
        List<Types.NestedField> inner = new ArrayList<>(type.asStructType().fields());
        inner.add(
            0,
            Types.NestedField.optional(
                1000 + field.fieldId(),
                "added",
                Types.ListType.ofOptional(2000 + field.fieldId(), Types.StringType.get())));
        type = Types.StructType.of(inner);
      }
      fields.add(Types.NestedField.of(field.fieldId(), field.isOptional(), field.name(), type));
    }
    fields.add(MetadataColumns.ROW_POSITION);
    fields.add(Types.NestedField.optional(3000, "added", Types.StringType.get()));
    return new Schema(fields);
  }
}
