package io.rowview.advice.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.NestedField;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

class CheckedRowsTest {
  private static final StructType SCHEMA =
      StructType.fromDDL("id int, text string, point struct<x: int, inner: struct<y: string>>");
  private static final Shape ROW = Shape.of(SCHEMA).orElseThrow();
  private static final List<Attribute> COLUMNS = Catalyst.fieldsOf(SCHEMA);
  private static final Expression TEXT = COLUMNS.get(1);
  private static final Expression Y = Catalyst.field(Catalyst.field(COLUMNS.get(2), 1), 0);

  private FakeFile file = new FakeFile(SCHEMA);
  private int checked;

  /** Stock checks each row, and then writes it. */
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void writesTheRowsBeforeTheFirstNullAndThrowsTheChecksError(
      @ForAll long seed, @ForAll boolean onlyNotNull) {
    RandomData data = new RandomData(seed);
    List<InternalRow> rows = new ArrayList<>(IntStream.range(0, 30).mapToObj(this::good).toList());
    for (int nulls = data.oneOf(0, 1, 1, 3); nulls > 0; nulls--) {
      int id = data.oneOf(0, 29, data.random().nextInt(30), data.random().nextInt(30));
      InternalRow bad = good(id);
      switch (data.random().nextInt(5)) {
        case 0 -> bad.setNullAt(1);
        case 1 -> bad.setNullAt(2);
        case 2 -> bad.getStruct(2, 2).setNullAt(1);
        case 3 -> bad.getStruct(2, 2).getStruct(1, 1).setNullAt(0);
        default -> bad.getStruct(2, 2).setNullAt(0);
      }
      rows.set(id, bad);
    }
    FakeFile stock = new FakeFile(SCHEMA);
    Throwable expected = catchThrowable(() -> rows.forEach(row -> stock.write(check(row))));
    file = new FakeFile(SCHEMA);
    checked = 0;

    Throwable thrown = catchThrowable(() -> Batches.feedAtOnce(SCHEMA, rows, sink(onlyNotNull)));

    assertThat(String.valueOf(thrown)).isEqualTo(String.valueOf(expected));
    assertThat(file.rows).isEqualTo(stock.rows);
    assertThat(file.rowsInColumns).isEqualTo(stock.rows.size());
    assertThat(checked).isEqualTo((onlyNotNull ? 0 : stock.rows.size()) + (thrown == null ? 0 : 1));
  }

  @Example
  void checksEachRowThatComesAsARow() {
    RowSink sink = sink(true);
    sink.write(good(0));

    assertThatThrownBy(() -> sink.write(Catalyst.row(1, null, null))).hasMessage("row 1");
    assertThat(file.rows).hasSize(1);
    assertThat(checked).isEqualTo(2);
  }

  @Example
  void looksOnlyAtTheRowsThatItIsGiven() {
    RowSink sink = sink(true);
    Batches.feedAtOnce(
        SCHEMA,
        List.of(Catalyst.row(0, null, null), good(1), good(2), Catalyst.row(3, null, null)),
        RowSink.of((columns, from, to) -> sink.write(columns, from + 1, to - 1), sink::write));

    assertThat(file.rows).map(row -> row.getInt(0)).containsExactly(1, 2);
  }

  @Example
  void throwsAnEarlierRowsErrorInPlaceOfTheChecks() {
    file.beforeWrite = () -> fail("an earlier row");
    List<InternalRow> rows = List.of(good(0), Catalyst.row(1, null, null));
    assertThatThrownBy(() -> Batches.feedAtOnce(SCHEMA, rows, sink(true)))
        .hasMessage("an earlier row");
  }

  private RowSink sink(boolean onlyNotNull) {
    List<NestedField> required =
        Stream.of(TEXT, Y)
            .map(field -> new NestedField(ROW, FieldPaths.of(field, COLUMNS).orElseThrow()))
            .toList();
    return new CheckedRows(this::check, Optional.of(required).filter(unused -> onlyNotNull), file);
  }

  /** As Delta's check of NOT NULL does, it has Spark evaluate each field. */
  private InternalRow check(InternalRow row) {
    checked++;
    if (Stream.of(TEXT, Y).anyMatch(field -> Expressions.bind(field, COLUMNS).eval(row) == null)) {
      throw new IllegalArgumentException("row " + row.getInt(0));
    }
    return row;
  }

  private InternalRow good(int id) {
    UTF8String text = UTF8String.fromString("text " + id);
    return Catalyst.row(id, text, Catalyst.row(id, Catalyst.row(text)));
  }
}
