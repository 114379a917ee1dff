package io.rowview.advice.orc;

import static io.rowview.advice.Rows.array;
import static io.rowview.advice.Rows.rows;
import static io.rowview.advice.Rows.struct;
import static io.rowview.advice.Rows.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.advice.TestSpark;
import io.rowview.advice.spark.FileEntry;
import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.task.Tasks;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.junit.jupiter.api.Test;

/** The cases that random data seldom or never meets. */
class OrcEdgeCasesTest {
  private static final Map<String, String> SHORT_STRIDE = Map.of("orc.row.index.stride", "1000");

  private final Random random = new Random(1);

  @Test
  void writesTimestampsAroundTheEpochAsStockDoes() {
    new OrcFiles("t timestamp", Map.of()).assertSameBytes(rows(6000, i -> (i - 3000) * 999L));
  }

  @Test
  void endsABatchWhereItsListsGrowTooLong() {
    new OrcFiles("a array<array<int>>", Map.of("orc.rows.between.memory.checks", "1"))
        .assertSameBytes(
            rows(400, i -> array(i % 4, j -> array(i == 200 ? 40_000 : 300, k -> i + k))));
  }

  @Test
  void writesSparseWideStructs() {
    for (int seed = 0; seed < 3; seed++) {
      RandomData data = RandomData.withOneNan(seed);
      StructType schema = data.wideStructs();
      new OrcFiles(schema, SHORT_STRIDE, 1024)
          .assertSameBytes(RandomData.unsafe(schema, data.rows(schema, 1200)));
    }
  }

  @Test
  void writesHugeRowsInSlices() {
    String schema = "s struct<n: int, m: map<int, array<struct<t: string, u: array<int>>>>>";
    IntFunction<Object> element =
        i ->
            i % 7 < 3 ? null : struct(text("t" + i % 900), array(i == 40 ? 50_000 : i % 3, j -> j));
    IntFunction<Object> huge =
        row ->
            struct(
                row,
                new ArrayBasedMapData(
                    array(row % 2 * 20_000 + 5, j -> (j * 7919) % 15_000),
                    array(
                        row % 2 * 20_000 + 5,
                        j -> array(j == 3 && row > 1 ? 30_000 : j % 2, element))));
    new OrcFiles(schema, Map.of()).assertSameBytes(rows(4, huge));
  }

  @Test
  void sortsLongMapsAndKeepsTheLastValueOfARepeatedKey() {
    new OrcFiles("m map<int,int>", Map.of())
        .assertSameBytes(
            rows(
                300,
                i -> new ArrayBasedMapData(array(i, j -> random.nextInt(200)), array(i, j -> j))));
  }

  /** Maps of 16 entries are the longest that are sorted in place. */
  @Test
  void ordersKeysThatHaveParts() {
    IntFunction<Object> part = i -> random.nextInt(4) == 0 ? null : random.nextInt(3);
    Map.<String, IntFunction<Object>>of(
            "array<int>", i -> array(random.nextInt(4), part),
            "struct<a: int, b: int>", i -> struct(part.apply(i), part.apply(i)))
        .forEach(
            (type, key) ->
                new OrcFiles("m map<" + type + ", int>", Map.of())
                    .assertSameBytes(
                        rows(
                            200,
                            i ->
                                new ArrayBasedMapData(array(i % 20, key), array(i % 20, j -> j)))));
  }

  @Test
  void writesMoreDoublesAtOnceThanItsBufferHolds() {
    new OrcFiles("a array<double>", Map.of())
        .assertSameBytes(rows(100, i -> array(50, j -> i + j / 64.0)));
  }

  @Test
  void declinesAMapWithinAMapsKey() {
    OrcFiles files = new OrcFiles("m map<array<map<int, int>>, int>", Map.of());
    InTask.run(() -> files.write(writer -> assertThat(files.patch(writer)).isFalse()));
  }

  @Test
  void cutsLongStringBoundsAsStockDoes() {
    for (String threshold : List.of("0", "1")) {
      new OrcFiles(
              "s string",
              Map.of("orc.row.index.stride", "1000", "orc.dictionary.key.threshold", threshold))
          .assertSameBytes(
              rows(
                  4000,
                  i ->
                      text(
                          "é".repeat(random.nextInt(20) == 0 ? 505 + random.nextInt(12) : 2)
                              + random.nextInt(50))));
    }
  }

  @Test
  void writesValuesLargerThanItsBuffers() {
    new OrcFiles("s string", SHORT_STRIDE)
        .assertSameBytes(rows(1500, i -> text("ab".repeat(i % 500 == 7 ? 600_000 : i) + i)));
  }

  @Test
  void givesUpASumWhereStockDoes() {
    new OrcFiles("n bigint", SHORT_STRIDE)
        .assertSameBytes(rows(5000, i -> (i % 1000 < 500 ? 1L : -1L) << (53 + i / 1000)));
    new OrcFiles("d decimal(18,2)", SHORT_STRIDE)
        .assertSameBytes(
            rows(5000, i -> Decimal.apply((i % 1000 < 500 ? 1L : -1L) << (49 + i / 1000), 18, 2)));
  }

  @Test
  void writesNullForAFieldWithMoreDigitsThanItsType() {
    UnsafeRow row = (UnsafeRow) unsafe("d bigint", rows(1, i -> 123_456L)).get(0);
    new OrcFiles("d decimal(3,1)", Map.of()).assertSameBytes(List.of(row));
  }

  @Test
  void failsAsStockDoesOnAnElementWithMoreDigitsThanItsType() {
    List<InternalRow> rows = unsafe("a array<bigint>", rows(1, i -> array(2, j -> 123_456L)));
    OrcFiles files = new OrcFiles("a array<decimal(3,1)>", Map.of());
    Throwable stock = catchThrowable(() -> files.stock(rows));

    assertThatThrownBy(() -> files.patched(writer -> rows.forEach(writer::write)))
        .isInstanceOf(ArithmeticException.class)
        .hasSameClassAs(stock)
        .hasMessage(stock.getMessage());
  }

  @Test
  void writesUserDefinedTypes() {
    StructType schema =
        new StructType()
            .add("n", new Stored(DataTypes.IntegerType))
            .add("a", new Stored(DataTypes.createArrayType(DataTypes.IntegerType)));
    new OrcFiles(schema, Map.of(), 1024).assertSameBytes(new RandomData(5).rows(schema, 2000));
  }

  @Test
  void declinesAListOfUserDefinedNumbersWhichStockOverwrites() {
    StructType schema =
        new StructType().add("a", DataTypes.createArrayType(new Stored(DataTypes.IntegerType)));
    OrcFiles files = new OrcFiles(schema, Map.of(), 1024);
    InTask.run(() -> files.write(writer -> assertThat(files.patch(writer)).isFalse()));
  }

  @Test
  void leavesAWriterOutsideATaskAlone() {
    OrcFiles files = new OrcFiles("n int", Map.of());
    List<InternalRow> rows = rows(3, i -> i);
    byte[] written =
        files.write(
            writer -> {
              new FileEntry(
                      new RunningSpark(TestSpark.INSTALLATION, new Tasks(TestSpark.INSTALLATION)))
                  .fileOpened(writer, new Object[0]);
              rows.forEach(writer::write);
            });
    assertThat(written).isEqualTo(files.stock(rows));
  }

  private static List<InternalRow> unsafe(String schema, List<InternalRow> rows) {
    return RandomData.unsafe(StructType.fromDDL(schema), rows);
  }

  private static final class Stored extends UserDefinedType<Object> {
    private final DataType type;

    Stored(DataType type) {
      this.type = type;
    }

    @Override
    public DataType sqlType() {
      return type;
    }

    @Override
    public Object serialize(Object value) {
      return value;
    }

    @Override
    public Object deserialize(Object value) {
      return value;
    }

    @Override
    public Class<Object> userClass() {
      return Object.class;
    }
  }
}
