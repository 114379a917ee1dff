package io.rowview.engine.spill.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class SegmentTest {
  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void chosenRowsComeBackAsTheyWere(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    StructType schema = data.schema();
    Packed packed = new Packed(schema);
    Batches.feed(
        schema,
        data.rows(schema, 600),
        data,
        VectorLayouts.NONE,
        RowSink.of(
            (columns, from, to) ->
                packed.add(
                    columns,
                    IntStream.range(from, to).filter(row -> data.random().nextBoolean()).toArray()),
            tooLarge -> {}));
    packed.assertReadsBack();
  }

  @Test
  void takesSourcesWithAndWithoutDictionariesInTurn() {
    StructType schema = StructType.fromDDL("n bigint");
    Packed packed = new Packed(schema);
    for (int entries : new int[] {3, 0, 5, 70_000, 4}) {
      Column column = new Column(Shape.of(schema).orElseThrow().child(0));
      long[] values =
          java.util.stream.LongStream.range(0, Math.max(3, entries))
              .map(i -> i * entries)
              .toArray();
      column.values = values;
      column.hasNulls = true;
      column.nulls = new byte[] {0, 1, 0};
      if (entries > 0) {
        column.dictionary = new Column(column.shape);
        column.dictionary.values = values;
        column.dictionary.size = entries;
        column.ids = new int[] {entries - 1, Integer.MIN_VALUE, 0};
      }
      packed.add(new Column[] {column}, new int[] {2, 1, 0});
    }
    packed.assertReadsBack();
  }

  private static final class Packed {
    private final StructType schema;
    private final SegmentFormat format;
    private final SegmentWriter writer;
    private final List<byte[]> segments = new ArrayList<>();
    private final List<InternalRow> expected = new ArrayList<>();
    private final RowSink collector;

    Packed(StructType schema) {
      this.schema = schema;
      this.format =
          SegmentFormat.keepingDictionaries(Shape.of(schema).orElseThrow(), Batches.budget());
      this.writer = new SegmentWriter(format);
      this.collector = Batches.collecting(schema, expected);
    }

    void add(Column[] columns, int[] positions) {
      Arrays.stream(positions).forEach(row -> collector.write(columns, row, row + 1));
      writer.use(columns);
      writer.write(
          positions,
          0,
          positions.length,
          (segment, length) ->
              segments.add(Arrays.copyOf(segment, length + SegmentReader.PADDING)));
    }

    void assertReadsBack() {
      List<InternalRow> read = new ArrayList<>();
      SegmentReader reader = new SegmentReader(format, Batches.collecting(schema, read));
      segments.forEach(segment -> reader.read(segment, 0));
      reader.flush();
      assertThat(read).as(schema.simpleString()).isEqualTo(expected);
    }
  }
}
