package io.rowview.engine.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class AppendsTest {
  @Test
  void takesBackTheStringsThatFollowANull() {
    Column[] row =
        new Column(Shape.of(StructType.fromDDL("a array<string>")).orElseThrow()).children;
    Column strings = row[0].children[0];
    for (int length : new int[] {3, 1000}) {
      Appends.openNested(row[0]);
      Appends.addNull(strings);
      Appends.addBytes(strings, new byte[length], 0, length);
    }
    Appends.truncate(row, 1);
    assertThat(strings.size).isEqualTo(2);
    assertThat(strings.byteCount).isEqualTo(3);
  }
}
