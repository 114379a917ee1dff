package io.rowview.plan.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Batches.Vectors;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.view.RowView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.dictionary.PlainValuesDictionary.PlainBinaryDictionary;
import org.apache.parquet.column.values.dictionary.PlainValuesDictionary.PlainDoubleDictionary;
import org.apache.parquet.column.values.dictionary.PlainValuesDictionary.PlainFloatDictionary;
import org.apache.parquet.column.values.dictionary.PlainValuesDictionary.PlainIntegerDictionary;
import org.apache.parquet.column.values.dictionary.PlainValuesDictionary.PlainLongDictionary;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchReaderTest {
  private static final VectorLayouts LAYOUTS = new KnownVectors(type -> false, feature -> true);
  private static final RowSink NOWHERE = RowSink.of((columns, from, to) -> {}, row -> {});

  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void viewsOfItsColumnsAreTheRowsOfTheBatches(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    List<InternalRow> rows = data.rows(schema, data.oneOf(1, 9, 700));
    List<InternalRow> read = new ArrayList<>();
    Batches.feed(schema, rows, data, LAYOUTS, Batches.collecting(schema, read));
    assertThat(read).as(schema.simpleString()).isEqualTo(RandomData.unsafe(schema, rows));
  }

  @Property(tries = 60, seed = "2", shrinking = ShrinkingMode.OFF)
  void aCopyOfAViewOutlivesItsBatch(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    List<InternalRow> rows = data.rows(schema, 200);
    List<InternalRow> copies = new ArrayList<>();
    Batches.feed(
        schema,
        rows,
        data,
        LAYOUTS,
        RowSink.of(
            (columns, from, to) ->
                IntStream.range(from, to)
                    .forEach(row -> copies.add(new RowView().at(columns, row).copy())),
            row -> copies.add(row.copy())));
    assertThat(RandomData.unsafe(schema, copies)).isEqualTo(RandomData.unsafe(schema, rows));
  }

  /** Windows of a small budget start within a byte of Arrow's bits. */
  @ParameterizedTest
  @EnumSource(Vectors.class)
  void readsEachTypeAloneAndInAListFromAnyRowOn(Vectors kind) {
    StructType schema = new StructType();
    for (String type :
        "boolean;tinyint;smallint;int;bigint;float;double;decimal(9, 2);decimal(30, 2);string;variant"
            .split(";", -1)) {
      schema = schema.add(type, type).add("list of " + type, "array<" + type + ">");
    }
    List<InternalRow> rows = new RandomData(2).rows(schema, 333);
    List<InternalRow> read = new ArrayList<>();
    try (ColumnarBatch batch = Batches.of(schema, rows, kind)) {
      new BatchReader(
              Shape.of(schema).orElseThrow(),
              new ColumnMapping(
                  IntStream.range(0, schema.length())
                      .mapToObj(i -> new ColumnMapping.Origin(i, true, false))
                      .toList()),
              LAYOUTS,
              Budget.of(60_000))
          .read(batch, Batches.collecting(schema, read));
    }
    assertThat(read).isEqualTo(RandomData.unsafe(schema, rows));
  }

  @Test
  void decodesDictionariesOfNumbersAsSparksVectorsDo() throws IOException {
    byte[] bytes = new byte[3 * Long.BYTES];
    bytes[1] = 1;
    Arrays.fill(bytes, 4, 16, (byte) -1);
    bytes[16] = 7;
    DictionaryPage page = new DictionaryPage(BytesInput.from(bytes), 3, Encoding.PLAIN);
    for (String type :
        "tinyint;smallint;int;decimal(9, 1);decimal(10, 1);bigint;float;double".split(";", -1)) {
      StructType schema = StructType.fromDDL("n " + type);
      OnHeapColumnVector vector = new OnHeapColumnVector(4, schema.fields()[0].dataType());
      vector.setDictionary(
          new ParquetDictionary(
              switch (type) {
                case "float" -> new PlainFloatDictionary(page);
                case "double" -> new PlainDoubleDictionary(page);
                case "bigint", "decimal(10, 1)" -> new PlainLongDictionary(page);
                default -> new PlainIntegerDictionary(page);
              },
              false));
      vector.reserveDictionaryIds(4).putInts(0, 4, new int[] {2, 0, 1, 2}, 0);
      ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector}, 4);
      UnsafeProjection projection = UnsafeProjection.create(schema);
      List<InternalRow> expected = new ArrayList<>();
      batch.rowIterator().forEachRemaining(row -> expected.add(projection.apply(row).copy()));
      List<InternalRow> read = new ArrayList<>();
      RowSink check =
          RowSink.of(
              (columns, from, to) -> assertThat(columns[0].dictionary).as(type).isNotNull(),
              row -> fail("no row is large"));
      Batches.reader(schema, LAYOUTS).read(batch, Batches.collecting(schema, read).and(check));
      assertThat(read).as(type).isEqualTo(expected);
    }
  }

  @Test
  void readsOnlyTheFieldsOfRareStructsThatAreThere() {
    StructType wide = new RandomData(3).wideStructs();
    StructType schema = new StructType().add("s", wide.fields()[0].dataType());
    List<InternalRow> values =
        new RandomData(4).rows((StructType) schema.fields()[0].dataType(), 400);
    BatchReader reader = Batches.reader(schema, LAYOUTS);
    for (int step : new int[] {100, 2, 1000, 1, 57}) {
      List<InternalRow> rows = new ArrayList<>();
      for (int i = 1; i <= values.size(); i++) {
        rows.add(new GenericInternalRow(new Object[] {i % step == 0 ? values.get(i - 1) : null}));
      }
      List<InternalRow> read = new ArrayList<>();
      RowSink check =
          RowSink.of(
              (columns, from, to) -> assertThat(columns[0].sparse).isEqualTo(step > 32),
              row -> fail("no row is large"));
      try (ColumnarBatch batch = Batches.of(schema, rows, Vectors.ON_HEAP)) {
        reader.read(batch, check.and(Batches.collecting(schema, read)));
      }
      assertThat(read).isEqualTo(RandomData.unsafe(schema, rows));
    }
  }

  @Test
  void knowsTheMemoryOfSparksAndArrowsVectors() {
    StructType schema =
        StructType.fromDDL("a struct<b: map<string, array<decimal(30, 2)>>, c: boolean>");
    List<InternalRow> rows = new RandomData(1).rows(schema, 10);
    for (Vectors kind : Vectors.values()) {
      try (ColumnarBatch batch = Batches.of(schema, rows, kind)) {
        assertThat(LAYOUTS.of(batch.column(0), Shape.of(schema).orElseThrow().child(0)).isPresent())
            .as("%s", kind)
            .isEqualTo(kind != Vectors.FOREIGN);
      }
    }
  }

  @Test
  void readsABatchThatIsTooLargeToCopyInWindows() {
    StructType schema =
        StructType.fromDDL(
            "big array<binary>, flag boolean, n int, nested map<string, array<smallint>>");
    List<InternalRow> rows = new RandomData(7).rows(schema, 77);
    Random random = new Random(1);
    for (InternalRow row : rows) {
      byte[] value = new byte[random.nextInt(1 << 20)];
      random.nextBytes(value);
      row.update(0, new GenericArrayData(new Object[] {value, null}));
    }
    for (Vectors kind : List.of(Vectors.OFF_HEAP, Vectors.ARROW, Vectors.FOREIGN)) {
      List<InternalRow> read = new ArrayList<>();
      ColumnSink collector = Batches.collecting(schema, read);
      AtomicInteger windows = new AtomicInteger();
      try (ColumnarBatch batch = Batches.of(schema, rows, kind)) {
        Batches.reader(schema, LAYOUTS)
            .read(
                batch,
                RowSink.of(
                    (columns, from, to) -> {
                      windows.incrementAndGet();
                      collector.write(columns, from, to);
                    },
                    row -> fail("no row is that large")));
      }
      assertThat(windows).hasValueGreaterThan(2);
      assertThat(read.equals(RandomData.unsafe(schema, rows))).as("%s", kind).isTrue();
    }
  }

  @Test
  void repeatsAConstantAndReadsAMissingColumnAsNulls() {
    StructType schema = StructType.fromDDL("day string, gone struct<a: int>");
    ConstantColumnVector day = new ConstantColumnVector(3, DataTypes.StringType);
    day.setUtf8String(UTF8String.fromString("monday"));
    OnHeapColumnVector gone = new OnHeapColumnVector(3, schema.fields()[1].dataType());
    gone.setMissing();
    List<InternalRow> read = new ArrayList<>();
    Batches.reader(schema, LAYOUTS)
        .read(
            new ColumnarBatch(new ColumnVector[] {day, gone}, 3), Batches.collecting(schema, read));
    assertThat(read)
        .hasSize(3)
        .allMatch(row -> row.getString(0).equals("monday") && row.isNullAt(1));
  }

  @Test
  void failsAsSparkDoesOnANullStringThatTheSchemaForbids() {
    OnHeapColumnVector vector = new OnHeapColumnVector(1, DataTypes.StringType);
    vector.putNull(0);
    ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector}, 1);
    BatchReader reader = Batches.reader(StructType.fromDDL("s string not null"), LAYOUTS);
    assertThatThrownBy(() -> reader.read(batch, NOWHERE)).isInstanceOf(NullPointerException.class);
  }

  @Test
  void failsAsArrowDoesOnANullNumberThatTheSchemaForbids() {
    List<InternalRow> rows = List.of(new GenericInternalRow(1));
    BatchReader reader = Batches.reader(StructType.fromDDL("n int not null"), LAYOUTS);
    try (ColumnarBatch batch = Batches.of(StructType.fromDDL("n int"), rows, Vectors.ARROW)) {
      assertThatThrownBy(() -> reader.read(batch, NOWHERE)).hasMessageContaining("is null");
    }
  }

  @Test
  void writesANullDecimalThatTheSchemaForbidsAsSparkDoes() {
    StructType schema = StructType.fromDDL("d decimal(5, 1) not null");
    OnHeapColumnVector vector = new OnHeapColumnVector(1, schema.fields()[0].dataType());
    vector.putNull(0);
    List<Boolean> nulls = new ArrayList<>();
    Batches.reader(schema, LAYOUTS)
        .read(
            new ColumnarBatch(new ColumnVector[] {vector}, 1),
            RowSink.of((columns, from, to) -> fail(), row -> nulls.add(row.isNullAt(0))));
    assertThat(nulls).containsExactly(true);
  }

  @Test
  void failsOnABinaryThatEndsPastItsVector() {
    OnHeapColumnVector vector = new OnHeapColumnVector(1, DataTypes.BinaryType);
    vector.putArray(0, 1, 1000);
    ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector}, 1);
    BatchReader reader = Batches.reader(StructType.fromDDL("b binary"), LAYOUTS);
    assertThatThrownBy(() -> reader.read(batch, NOWHERE))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 2, 3, Integer.MAX_VALUE, Integer.MIN_VALUE})
  void failsOnAnIdOutsideTheDictionaryUnlessItIsBeneathANull(int id) throws IOException {
    OnHeapColumnVector vector = idsOf(1, 0, id);
    ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector}, 2);
    BatchReader reader = Batches.reader(StructType.fromDDL("s string"), LAYOUTS);
    assertThatThrownBy(() -> reader.read(batch, NOWHERE))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);

    vector.putNull(1);
    List<Boolean> keptDictionary = new ArrayList<>();
    reader.read(
        batch,
        RowSink.of(
            (columns, from, to) -> keptDictionary.add(columns[0].dictionary != null),
            row -> fail()));
    assertThat(keptDictionary).containsExactly(true);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1000, Integer.MAX_VALUE - 9})
  void readsPastADamagedEntryThatNoRowHas(int length) throws IOException {
    StructType schema = StructType.fromDDL("s string");
    List<InternalRow> read = new ArrayList<>();
    Batches.reader(schema, LAYOUTS)
        .read(
            new ColumnarBatch(new ColumnVector[] {idsOf(length, 0)}, 1),
            Batches.collecting(schema, read));
    assertThat(read).map(row -> row.getString(0)).containsExactly("a");
  }

  /** Ids of the strings a and b. The dictionary states this length for the latter. */
  private static OnHeapColumnVector idsOf(int lastLength, int... ids) throws IOException {
    ByteBuffer page = ByteBuffer.allocate(10).order(ByteOrder.LITTLE_ENDIAN);
    page.putInt(1).put((byte) 'a').putInt(lastLength).put((byte) 'b');
    OnHeapColumnVector vector = new OnHeapColumnVector(ids.length, DataTypes.StringType);
    vector.setDictionary(
        new ParquetDictionary(
            new PlainBinaryDictionary(
                new DictionaryPage(BytesInput.from(page.array()), 2, Encoding.PLAIN)),
            false));
    vector.reserveDictionaryIds(ids.length).putInts(0, ids.length, ids, 0);
    return vector;
  }

  @Test
  void handsOnTheRowsBeforeOneThatCannotBeRead() {
    OnHeapColumnVector vector = new OnHeapColumnVector(100, DataTypes.StringType);
    IntStream.range(0, 100).forEach(row -> vector.putByteArray(row, new byte[] {'a'}));
    vector.putNull(70);
    StructType schema = StructType.fromDDL("s string not null");
    List<InternalRow> read = new ArrayList<>();
    ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {vector}, 100);

    assertThatThrownBy(
            () -> Batches.reader(schema, LAYOUTS).read(batch, Batches.collecting(schema, read)))
        .isInstanceOf(NullPointerException.class);
    assertThat(read).hasSize(70);
  }

  @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
  void nestedViewsPrintAndHashAsUnsafeValuesDo(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType inner = data.schema();
    StructType schema =
        new StructType().add("s", inner, false).add("a", DataTypes.createArrayType(inner), false);
    List<InternalRow> rows = RandomData.unsafe(schema, data.rows(schema, 20));
    List<String> seen = new ArrayList<>();
    Consumer<InternalRow> describe =
        row -> {
          InternalRow struct = row.getStruct(0, inner.length());
          seen.add(struct + " " + struct.hashCode() + " " + row.getArray(1));
          assertThat(struct.equals(row.getStruct(0, inner.length()))).isTrue();
        };
    rows.forEach(describe);
    List<String> expected = List.copyOf(seen);
    seen.clear();

    Batches.feed(
        schema,
        rows,
        data,
        LAYOUTS,
        RowSink.of(
            (columns, from, to) ->
                IntStream.range(from, to)
                    .forEach(row -> describe.accept(new RowView().at(columns, row))),
            describe));

    assertThat(seen).as(schema.simpleString()).isEqualTo(expected);
  }
}
