package io.rowview.engine.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.junit.jupiter.api.Test;

class LayoutCheckTest {
  private static final Shape INT = Shape.of(StructType.fromDDL("n int")).orElseThrow().child(0);

  /** Each subclass stands for a library's class, since distrust is kept by class. */
  private static class Sevens extends ConstantColumnVector {
    Sevens() {
      super(100, DataTypes.IntegerType);
      setInt(7);
    }
  }

  private final LayoutCheck check = new LayoutCheck();
  private final RawVector raw = new RawVector();

  @Test
  void findsOneOddValueInTheFirstWindowAndDistrustsTheClass() {
    ColumnVector vector = new Sevens() {};
    assertThat(check.confirms(vector, raw, 0, 100, oddAt(63))).isFalse();
    assertThat(new LayoutCheck().trusts(vector)).isFalse();
  }

  @Test
  void findsOneOddValueInTheFirstWindowOfAnotherLayout() {
    ColumnVector vector = sampled(new Sevens() {});
    raw.nullMarks = RawVector.Nulls.VALIDITY;
    assertThat(check.confirms(vector, raw, 0, 100, oddAt(63))).isFalse();
  }

  @Test
  void leavesAWindowWithANewFaultToTheGetters() {
    ColumnVector vector = sampled(new Sevens() {});
    assertThat(check.confirms(vector, raw, 0, 100, filledWith(8))).isFalse();
    assertThat(check.trusts(vector)).isFalse();
  }

  @Test
  void failsOnAFaultThatEarlierSamplesMayHaveMissed() {
    ColumnVector vector = sampled(new Sevens() {});
    assertThatThrownBy(() -> check.confirms(vector, raw, 0, 100, oddAt(99)))
        .hasMessageContaining("misread");
  }

  private ColumnVector sampled(ColumnVector vector) {
    assertThat(check.confirms(vector, raw, 0, 100, filledWith(7))).isTrue();
    assertThat(check.confirms(vector, raw, 0, 100, filledWith(7))).isTrue();
    return vector;
  }

  private static Column oddAt(int position) {
    Column read = filledWith(7);
    read.values[position] = 8;
    return read;
  }

  private static Column filledWith(long value) {
    Column column = new Column(INT);
    column.reserve(100);
    Arrays.fill(column.values, value);
    return column;
  }
}
