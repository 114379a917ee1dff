package io.rowview.engine.read;

import static io.rowview.engine.testing.Catalyst.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.ColumnMapping.Origin;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappedRowsTest {
  private static final StructType SCHEMA = StructType.fromDDL("a string, b string");

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void givesWhatSparksProjectionGivesFromRowsAndFromColumns(int first) {
    UTF8String[] values = {UTF8String.fromString("x"), UTF8String.EMPTY_UTF8, null};
    List<InternalRow> rows = new ArrayList<>();
    for (UTF8String a : values) {
      for (UTF8String b : values) {
        rows.add(row(a, b));
      }
    }
    Shape shape = Shape.of(SCHEMA).orElseThrow();
    ColumnMapping mapping =
        new ColumnMapping(
            List.of(new Origin(first, true, false), new Origin(1 - first, true, true)));
    UnsafeProjection projection = mapping.projectionTo(shape);
    List<InternalRow> expected =
        rows.stream().<InternalRow>map(each -> projection.apply(each).copy()).toList();
    List<InternalRow> mapped = new ArrayList<>();
    RowSink sink = new MappedRows(shape, mapping, 2, Batches.collecting(SCHEMA, mapped));

    RandomData.unsafe(SCHEMA, rows).forEach(sink::write);
    assertThat(mapped).isEqualTo(expected);

    mapped.clear();
    Batches.feedAtOnce(SCHEMA, rows, sink);
    assertThat(mapped).isEqualTo(expected);
  }
}
