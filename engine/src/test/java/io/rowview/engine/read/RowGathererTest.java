package io.rowview.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.testing.RandomData;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class RowGathererTest {
  private static final int NULLS = 10_000;

  @Test
  void givesNullStructsNoRoomInTheirFields() {
    StructType wide = new StructType();
    for (int i = 0; i < 100; i++) {
      wide = wide.add("f" + i, "bigint");
    }
    StructType schema = new StructType().add("a", DataTypes.createArrayType(wide));
    Object[] elements = new Object[NULLS + 1];
    elements[77] = new GenericInternalRow(100);
    InternalRow row = new GenericInternalRow(new Object[] {new GenericArrayData(elements)});
    List<Long> sizes = new ArrayList<>();
    RowGatherer gatherer =
        new RowGatherer(
            Shape.of(schema).orElseThrow(),
            RowSink.of(
                (columns, from, to) -> {
                  Column structs = columns[0].children[0];
                  assertThat(structs.children[99].isNull(structs.fieldsAt(77))).isTrue();
                  sizes.add(columns[0].positionBytes());
                },
                large -> {}),
            Budget.ofTask(1));

    gatherer.add(row);
    gatherer.add(RandomData.unsafe(schema, List.of(row)).get(0));
    gatherer.flush();

    assertThat(sizes).hasSize(2).allMatch(bytes -> bytes < 16 * NULLS);
  }
}
