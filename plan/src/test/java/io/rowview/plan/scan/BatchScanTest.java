package io.rowview.plan.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.write.WriteDecorators;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;

class BatchScanTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("id int not null, text string, list array<bigint>, amount decimal(20, 2)");

  private final List<InternalRow> rows = RandomData.unsafe(SCHEMA, presentValues());
  private final AtomicLong counted = new AtomicLong();

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesAndCountsSparksRowsOfAnyMixOfBatchesAndRows(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<InternalRow> generic = data.rows(SCHEMA, data.oneOf(0, 1, 60));
    List<InternalRow> unsafe = RandomData.unsafe(SCHEMA, generic);
    List<Object> elements = new ArrayList<>();
    for (int from = 0; from < generic.size(); ) {
      if (data.random().nextInt(3) == 0) {
        elements.add(data.random().nextBoolean() ? generic.get(from) : unsafe.get(from));
        from++;
      } else {
        int to = Math.min(generic.size(), from + data.oneOf(0, 1, 9));
        elements.add(batchOf(generic.subList(from, to)));
        from = to;
      }
    }
    counted.set(0);
    BatchScan scan = scanOf(elements.toArray());

    assertThat(Catalyst.pull(scan)).isEqualTo(unsafe);
    assertThat(counted).hasValue(unsafe.size());
    assertThatThrownBy(scan::next).isInstanceOf(NoSuchElementException.class);
  }

  @Example
  void knowsWhereEachRowLiesInItsBatch() {
    BatchScan scan = scanOf(batchOf(rows.subList(0, 2)), rows.get(2), batchOf(rows.subList(3, 4)));
    List<Integer> positions = new ArrayList<>();
    scan.foreach(row -> positions.add(scan.position()));
    assertThat(positions).containsExactly(0, 1, -1, 0);
  }

  /** A reader fills the same vectors again. */
  @Example
  void tellsItsListenerBeforeItAsksForTheNextBatch() {
    List<String> events = new ArrayList<>();
    var batches = Catalyst.iterator(List.of(batchOf(rows.subList(0, 1))));
    BatchScan scan =
        new BatchScan(
            listened -> batches.tapEach(batch -> events.add("read " + listened.getAsBoolean())),
            SCHEMA,
            counted::addAndGet);
    scan.onNextBatch(() -> events.add("leave at " + scan.position()));

    assertThat(Catalyst.pull(scan)).hasSize(1);
    assertThat(events).containsExactly("leave at -1", "read true", "leave at 0");
  }

  @Example
  void countsTheRowsThatItSkipsAndNotThoseThatItShows() {
    BatchScan scan = scanOf(batchOf(rows.subList(0, 3)), batchOf(rows.subList(3, 4)));
    assertThat(scan.next()).isEqualTo(rows.get(0));

    List<InternalRow> shown = new ArrayList<>();
    scan.showBatchFrom(1, row -> shown.add(row.copy()));
    assertThat(shown).isEqualTo(rows.subList(1, 3));
    assertThat(counted).hasValue(1);

    assertThat(scan.skipBatch()).isEqualTo(3);
    assertThat(counted).hasValue(3);
    assertThat(Catalyst.pull(scan)).isEqualTo(rows.subList(3, 4));
  }

  @Example
  void narrowsAwayOnlyNullableFieldsThatHaveVectorsAndAreNotNeeded() {
    BatchScan scan = scanOf(batchOf(rows), rows.get(0)).withVectorsFor(field -> field != 2);
    scan.narrowTo(field -> field == 3, WriteDecorators.NONE, Set::of);

    InternalRow narrow = scan.next();
    assertThat(IntStream.range(0, 4).filter(narrow::isNullAt)).containsExactly(1);

    scan.skipBatch();
    assertThat(scan.next()).as("a row that lies in no vector").isEqualTo(rows.get(0));
  }

  private BatchScan scanOf(Object... elements) {
    return new BatchScan(
        listened -> Catalyst.iterator(List.of(elements)), SCHEMA, counted::addAndGet);
  }

  private static ColumnarBatch batchOf(List<InternalRow> rows) {
    return Batches.of(SCHEMA, rows, Batches.Vectors.ON_HEAP);
  }

  private static List<InternalRow> presentValues() {
    return IntStream.range(0, 4)
        .mapToObj(
            i ->
                Catalyst.row(
                    i,
                    UTF8String.fromString("row " + i),
                    new GenericArrayData(new long[] {i}),
                    Decimal.apply(i, 20, 2)))
        .toList();
  }
}
