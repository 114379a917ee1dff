package io.rowview.plan.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.columnar.ColumnBuilder;
import org.apache.spark.sql.execution.columnar.ColumnBuilder$;
import org.apache.spark.sql.execution.columnar.ColumnarIterator;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.execution.columnar.GenerateColumnAccessor;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's builders cache the rows, and its generated accessor is the oracle. */
class CachedBatchTest {
  private static final StructType SCHEMA =
      StructType.fromDDL(
          """
          z boolean, list array<string>, b byte, s short, i int, l bigint, f float, d double, \
          point struct<x: int, y: string>, small decimal(9, 2), wide decimal(30, 4), text string, \
          bytes binary, day date, instant timestamp, pairs map<string, bigint>""");
  private static final List<Integer> ALL = IntStream.range(0, SCHEMA.length()).boxed().toList();

  @Property(tries = 24, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheRowsOfSparksAccessor(@ForAll long seed, @ForAll boolean compressed) {
    RandomData data = new RandomData(seed);
    DefaultCachedBatch cached = cache(data.rows(SCHEMA, data.oneOf(1, 150, 150)), compressed);
    List<Integer> columns = data.oneOf(ALL, ALL, List.of(11, 4), List.of(15, 10, 1));
    Shape row = shapeOf(columns);

    CachedBatch batch = CachedBatch.decode(cached, row, columns);

    List<InternalRow> decoded = new ArrayList<>();
    RowSink collector = Batches.collecting((StructType) row.type(), decoded);
    IntStream.range(0, batch.numRows()).mapToObj(batch::getRow).forEach(collector::write);
    assertThat(decoded).isEqualTo(bySpark(cached, columns));
  }

  @Example
  void hasAVectorForEachFlatColumnAlone() {
    CachedBatch batch =
        CachedBatch.decode(cache(new RandomData(1).rows(SCHEMA, 3), true), shapeOf(ALL), ALL);
    assertThat(ALL.stream().filter(column -> batch.column(column) == null))
        .containsExactly(1, 8, 15);
  }

  @Example
  void findsTheNestedValuesOfARowThatIsAskedForTwiceOrAfterAGap() {
    DefaultCachedBatch cached = cache(new RandomData(2).rows(SCHEMA, 40), true);
    List<InternalRow> expected = bySpark(cached, ALL);
    CachedBatch batch = CachedBatch.decode(cached, shapeOf(ALL), ALL);

    UnsafeProjection toUnsafe = UnsafeProjection.create(SCHEMA);
    for (int position : List.of(3, 3, 20, 39)) {
      assertThat(toUnsafe.apply(batch.getRow(position)).copy()).isEqualTo(expected.get(position));
    }
  }

  private static Shape shapeOf(List<Integer> columns) {
    return Shape.of(SCHEMA).orElseThrow().select(columns.stream().mapToInt(i -> i).toArray());
  }

  private static DefaultCachedBatch cache(List<InternalRow> generic, boolean compressed) {
    List<InternalRow> rows = RandomData.unsafe(SCHEMA, generic);
    byte[][] buffers = new byte[SCHEMA.length()][];
    for (int column : ALL) {
      ColumnBuilder builder =
          ColumnBuilder$.MODULE$.apply(
              SCHEMA.fields()[column].dataType(), rows.size(), "", compressed);
      rows.forEach(row -> builder.appendFrom(row, column));
      buffers[column] = JavaUtils.bufferToArray(builder.build());
    }
    return new DefaultCachedBatch(rows.size(), buffers, InternalRow.empty());
  }

  private static List<InternalRow> bySpark(DefaultCachedBatch cached, List<Integer> columns) {
    StructType schema = (StructType) shapeOf(columns).type();
    List<DataType> types = Arrays.stream(schema.fields()).map(StructField::dataType).toList();
    ColumnarIterator rows = (ColumnarIterator) GenerateColumnAccessor.generate(Catalyst.seq(types));
    rows.initialize(
        Catalyst.iterator(List.of(cached)),
        types.toArray(DataType[]::new),
        columns.stream().mapToInt(i -> i).toArray());
    return RandomData.unsafe(schema, Catalyst.pull(rows));
  }
}
