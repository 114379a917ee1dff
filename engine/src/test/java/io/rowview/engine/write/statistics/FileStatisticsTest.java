package io.rowview.engine.write.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.testing.RandomData;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

class FileStatisticsTest {
  /** The oracle is Spark's own least and greatest, a row at a time, as its aggregates use them. */
  @Property(tries = 150, seed = "13")
  void givesWhatSparksAggregatesGive(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    Shape shape = Shape.of(schema).orElseThrow();
    List<InternalRow> rows = RandomData.unsafe(schema, data.rows(schema, data.oneOf(1, 40, 5000)));
    Map<List<Integer>, Expression> fields = new LinkedHashMap<>();
    for (int i = 0; i < schema.length(); i++) {
      addFields(List.of(i), new BoundReference(i, schema.fields()[i].dataType(), true), fields);
    }
    Map<Statistic, Object> expected = new LinkedHashMap<>();
    expected.put(new Statistic(Statistic.Measure.ROWS, List.of()), (long) rows.size());
    fields.forEach((path, field) -> expect(path, field, rows, expected));

    FileStatistics gathered = new FileStatistics(shape, List.copyOf(expected.keySet()));
    RowGatherer gatherer = new RowGatherer(shape, gathered, Budget.ofTask(1));
    for (InternalRow row : rows) {
      if (data.random().nextInt(900) == 0) {
        gatherer.flush();
        gathered.write(row);
      } else {
        gatherer.add(row);
      }
    }
    gatherer.flush();

    expected.forEach(
        (statistic, value) ->
            assertThat(gathered.valueOf(statistic)).as(statistic.describe(shape)).isEqualTo(value));
  }

  @Example
  void boundsOnlyTheEntriesOfADictionaryThatRowsUseAndKeepsTheFirstZero() {
    Shape shape = Shape.of(StructType.fromDDL("x double")).orElseThrow();
    Column column = new Column(shape.child(0));
    column.dictionary = dictionaryOf(column.shape, -5, 0.0, -0.0, 9);
    column.ids = new int[] {3, 0, 2, 1, 2};
    column.hasNulls = true;
    column.nulls = new byte[] {0, 1, 0, 0, 0};
    Statistic min = new Statistic(Statistic.Measure.MIN, List.of(0));
    Statistic max = new Statistic(Statistic.Measure.MAX, List.of(0));
    FileStatistics gathered = new FileStatistics(shape, List.of(min, max));

    gathered.write(new Column[] {column}, 1, 5);
    assertThat(List.of(gathered.valueOf(min), gathered.valueOf(max))).containsExactly(-0.0, -0.0);

    column.dictionary = dictionaryOf(column.shape, -5, 7, 1, 9);
    gathered.write(new Column[] {column}, 1, 5);
    assertThat(List.of(gathered.valueOf(min), gathered.valueOf(max))).containsExactly(-0.0, 7.0);
  }

  @Example
  void keepsTheFirstZeroOverLaterCallsAndCountsOnlyTheRowsInTheRange() {
    Shape shape = Shape.of(StructType.fromDDL("x double")).orElseThrow();
    Statistic rows = new Statistic(Statistic.Measure.ROWS, List.of());
    Statistic min = new Statistic(Statistic.Measure.MIN, List.of(0));
    Statistic max = new Statistic(Statistic.Measure.MAX, List.of(0));
    FileStatistics gathered = new FileStatistics(shape, List.of(rows, min, max));
    Column[] columns = {dictionaryOf(shape.child(0), 0.0, -0.0)};

    gathered.write(columns, 0, 1);
    gathered.write(columns, 1, 2);
    assertThat(Stream.of(rows, min, max).map(gathered::valueOf)).containsExactly(2L, 0.0, 0.0);
  }

  private static Column dictionaryOf(Shape shape, double... entries) {
    Column dictionary = new Column(shape);
    dictionary.values = Arrays.stream(entries).mapToLong(Double::doubleToRawLongBits).toArray();
    dictionary.size = entries.length;
    return dictionary;
  }

  private static void addFields(
      List<Integer> path, Expression field, Map<List<Integer>, Expression> fields) {
    fields.put(path, field);
    for (int i = 0; field.dataType() instanceof StructType struct && i < struct.length(); i++) {
      addFields(
          Stream.concat(path.stream(), Stream.of(i)).toList(),
          new GetStructField(field, i, scala.Option.empty()),
          fields);
    }
  }

  private static void expect(
      List<Integer> path,
      Expression field,
      List<InternalRow> rows,
      Map<Statistic, Object> expected) {
    expected.put(
        new Statistic(Statistic.Measure.NULLS, path),
        rows.stream().filter(row -> field.eval(row) == null).count());
    DataType type = field.dataType();
    if (Statistic.canBound(type)) {
      @SuppressWarnings("unchecked") // The tests run on Scala 2.13.
      var pair =
          (scala.collection.immutable.Seq<Expression>)
              Seqs.of(
                  List.of(new BoundReference(0, type, true), new BoundReference(1, type, true)));
      Map.of(Statistic.Measure.MIN, new Least(pair), Statistic.Measure.MAX, new Greatest(pair))
          .forEach(
              (measure, step) -> {
                Object bound = null;
                for (InternalRow row : rows) {
                  bound = step.eval(new GenericInternalRow(new Object[] {bound, field.eval(row)}));
                }
                expected.put(new Statistic(measure, path), bound);
              });
    }
  }
}
