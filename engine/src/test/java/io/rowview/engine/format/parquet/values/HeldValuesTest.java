package io.rowview.engine.format.parquet.values;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.pieces.DecoyAllocator;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.testing.Batches;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import org.apache.parquet.column.Encoding;
import org.apache.spark.sql.types.StructType;

class HeldValuesTest {
  private static final int ROWS = 1500;

  private final Shape longs = Shape.of(StructType.fromDDL("l bigint")).orElseThrow().child(0);
  private final LongValues values =
      new LongValues(longs, Layout.INT64, Conversion.NONE, new Scratch(), Batches.budget());

  @Example
  void skipsTheDictionaryOnceAFirstPageHasFallenBack() {
    assertThat(firstPage(ROWS)).isEqualTo(Encoding.PLAIN);
    assertThat(values.dictionary.keys()).contains(ROWS - 1L);
    Arrays.fill(values.dictionary.keys(), 0);

    assertThat(firstPage(ROWS)).isEqualTo(Encoding.PLAIN);
    assertThat(values.dictionary.keys()).containsOnly(0L);
  }

  @Example
  void returnsToTheDictionaryWhenValuesRepeat() {
    firstPage(ROWS);

    assertThat(firstPage(10).usesDictionary()).isTrue();
    assertThat(values.dictionary.size()).isEqualTo(10);
  }

  private Encoding firstPage(int distinct) {
    Column column = new Column(longs);
    column.values = LongStream.range(0, ROWS).map(i -> i % distinct).toArray();
    values.startChunk(
        new ChunkSettings(
            new ChunkSettings.Dictionary(1 << 20, Map::of),
            false,
            null,
            new PageCutters(1024, 1 << 20, new DecoyAllocator()),
            null));
    values.addBlock(column, 0, ROWS);
    values.finishPage();
    return values.encoding();
  }
}
