package io.rowview.engine.write.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.types.StructType;

class ViewRouterTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("id int, text string, nested array<struct<a: bigint, b: string>>");

  private final ViewRouter router = new ViewRouter();
  private final FakeFile file = new FakeFile(FakeWrite.SCHEMA);
  private final FileSink routed = router.fileOver(file, FakeWrite.SCHEMA, row -> row);
  private final List<InternalRow> rows = FakeWrite.rows(0, 1, 2, 3);

  /** The data writer does what Iceberg's do: it fans out, asks for lengths, and rolls. */
  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesEachFileAsColumnsTheRowsThatItWasShown(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    ViewRouter fanout = new ViewRouter();
    int partitions = data.oneOf(1, 2, 5);
    Map<FakeFile, List<InternalRow>> shown = new HashMap<>();
    Map<Integer, FakeFile> files = new HashMap<>();
    Map<Integer, FileSink> open = new HashMap<>();
    List<InternalRow> input = RandomData.unsafe(SCHEMA, data.rows(SCHEMA, 300));
    java.util.Iterator<InternalRow> stock = input.iterator();
    RowSink sink =
        fanout.through(
            view -> {
              int partition = data.random().nextInt(partitions);
              FakeFile chosen = files.computeIfAbsent(partition, unused -> new FakeFile(SCHEMA));
              open.computeIfAbsent(partition, unused -> fanout.fileOver(chosen, SCHEMA, row -> row))
                  .write(view);
              shown.computeIfAbsent(chosen, unused -> new ArrayList<>()).add(stock.next());
              int chance = data.random().nextInt(100);
              if (chance < 3) {
                open.get(partition).flush();
                assertThat(chosen.rows).hasSameSizeAs(shown.get(chosen));
              } else if (chance == 3) {
                open.remove(partition).close();
                assertThat(files.remove(partition).rows).hasSameSizeAs(shown.get(chosen));
              }
            });

    Batches.feedAtOnce(SCHEMA, input.subList(0, 200), sink);
    Batches.feedAtOnce(SCHEMA, input.subList(200, 300), sink);

    assertThat(stock).isExhausted();
    shown.forEach(
        (each, expected) -> {
          assertThat(each.rows).isEqualTo(expected);
          assertThat(each.rowsInColumns).isEqualTo(expected.size());
        });
  }

  @Example
  void keepsTheOrderWhereTheDataWriterPassesARowOfItsOwn() {
    show(view -> routed.write(view.getInt(0) == 2 ? rows.get(2) : view));

    assertThat(file.rows).isEqualTo(rows);
    assertThat(file.rowsInColumns).isEqualTo(3);
  }

  @Example
  void findsTheViewBeneathAWrapper() {
    JoinedRow wrapper = new JoinedRow();
    InternalRow[] inner = {null};
    FileSink unwrapping = router.fileOver(file, FakeWrite.SCHEMA, row -> inner[0]);
    show(
        view -> {
          inner[0] = view;
          unwrapping.write(wrapper.apply(view, InternalRow.empty()));
        });

    assertThat(file.rows).isEqualTo(rows);
    assertThat(file.rowsInColumns).isEqualTo(4);
  }

  @Example
  void writesTheRowsBeforeOneOnWhichTheDataWriterFails() {
    assertThatThrownBy(() -> show(this::failOnThirdRow)).hasMessage("the third row");
    assertThat(file.rows).isEqualTo(rows.subList(0, 2));
  }

  @Example
  void throwsAnEarlierRowsErrorInPlaceOfTheDataWriters() {
    file.beforeWrite = () -> fail("an earlier row");
    assertThatThrownBy(() -> show(this::failOnThirdRow)).hasMessage("an earlier row");

    routed.close();
    assertThat(file.closed).isTrue();
  }

  @Example
  void givesAnAbandonedFileNoneOfItsNotedRows() {
    show(
        view -> {
          routed.write(view);
          if (view.getInt(0) == 3) {
            routed.abandon();
          }
        });

    assertThat(file.rows).isEmpty();
    assertThat(file.abandoned).isTrue();
  }

  @Example
  void hasFilesOnlyForRowsOfTheirTypes() {
    assertThat(router.hasFilesFor(StructType.fromDDL("a int not null, b bigint"))).isTrue();
    assertThat(router.hasFilesFor(StructType.fromDDL("k int, v int"))).isFalse();
    assertThat(new ViewRouter().hasFilesFor(FakeWrite.SCHEMA)).isFalse();
  }

  private void failOnThirdRow(InternalRow view) {
    if (view.getInt(0) == 2) {
      throw new IllegalArgumentException("the third row");
    }
    routed.write(view);
  }

  private void show(Consumer<InternalRow> dataWriter) {
    Batches.feedAtOnce(FakeWrite.SCHEMA, rows, router.through(dataWriter));
  }
}
