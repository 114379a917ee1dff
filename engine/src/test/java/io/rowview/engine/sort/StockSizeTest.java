package io.rowview.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import io.rowview.engine.spill.segment.SegmentWriter;
import io.rowview.engine.testing.RandomData;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.StructType;

/** A size above stock's would skip the replay of null keys where stock does not spill. */
class StockSizeTest {
  @Property(tries = 15, seed = "1", shrinking = ShrinkingMode.OFF)
  void neverExceedsWhatRandomRowsTakeInStock(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    check(schema, data.rows(schema, 100));
  }

  @Example
  void norWhatTheNullsTakeThatCostMostInASegment() {
    StructType wide = new StructType();
    for (int i = 0; i < 300; i++) {
      wide = wide.add("c" + i, "long");
    }
    check(wide, List.of(new GenericInternalRow(300)));
    check(
        StructType.fromDDL("a array<decimal(38, 0)>"),
        List.of(new GenericInternalRow(new Object[] {new GenericArrayData(new Object[3000])})));
  }

  /** A segment for each row takes the most. */
  private static void check(StructType schema, List<InternalRow> generic) {
    List<InternalRow> rows = RandomData.unsafe(schema, generic);
    Shape shape = Shape.of(schema).orElseThrow();
    Budget budget = Budget.of(1 << 24);
    SegmentFormat format = SegmentFormat.plain(shape, budget);
    SegmentWriter writer = new SegmentWriter(format);
    StockSize counted = new StockSize();
    SegmentReader reader = new SegmentReader(format, counted);
    long[] stored = {0};
    SegmentWriter.Output output =
        (segment, length) -> {
          stored[0] += Integer.BYTES + length;
          reader.read(segment, 0);
        };
    RowSink toSegments =
        RowSink.of(
            (columns, from, to) -> {
              writer.use(columns);
              IntStream.range(from, to).forEach(row -> writer.write(new int[] {row}, 0, 1, output));
            },
            counted::write);
    RowGatherer gatherer = new RowGatherer(shape, toSegments, budget);
    rows.forEach(gatherer::add);
    gatherer.flush();
    reader.flush();
    long stock = rows.stream().mapToLong(row -> 36 + ((UnsafeRow) row).getSizeInBytes()).sum();
    assertThat(counted.bytes()).isBetween(36L * rows.size(), stock);
    assertThat(StockSize.ofStored(stored[0], schema)).isBetween(1L, stock);
  }
}
