package io.rowview.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The second of three positions has the id or the range in question. */
class LimitsTest {
  private static final int[] NULL_POSITIONS = {-1, 0, 1, 2};

  private final Column column =
      new Column(Shape.of(StructType.fromDDL("s string")).orElseThrow().child(0));

  @ParameterizedTest
  @CsvSource({"0, true", "4, true", "5, false", "-1, false", "2147483647, false"})
  void anIdMustBeInTheDictionaryUnlessItsOwnPositionIsNull(int id, boolean sound) {
    column.ids = new int[] {0, id, 4};
    for (int position : NULL_POSITIONS) {
      setOnlyNull(position);
      assertThat(Limits.idsAreBelow(5, column, 3)).isEqualTo(sound || position == 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, 3, true",
    "5, 0, true",
    "3, 3, false",
    "-1, 2, false",
    "2, -1, false",
    "2, 2147483647, false"
  })
  void aRangeMustBeInTheArrayUnlessItsOwnPositionIsNull(int start, int length, boolean sound) {
    column.starts = new int[] {0, start, 0};
    column.lengths = new int[] {0, length, 5};
    for (int position : NULL_POSITIONS) {
      setOnlyNull(position);
      assertThat(Limits.rangesEndBy(5, column, 3)).isEqualTo(sound || position == 1);
    }
  }

  private void setOnlyNull(int position) {
    column.hasNulls = position >= 0;
    column.nulls = new byte[column.hasNulls ? 3 : 0];
    if (column.hasNulls) {
      column.nulls[position] = 1;
    }
  }
}
