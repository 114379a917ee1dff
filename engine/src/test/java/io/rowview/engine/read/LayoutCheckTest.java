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

  @Test
  void findsOneOddValueInTheFirstWindowAndDistrustsTheClass() {
    ColumnVector vector = new Sevens() {};
    Column read = filledWith(7);
    read.values[63] = 8;

    assertThat(new LayoutCheck().confirms(vector, 0, 100, read)).isFalse();
    assertThat(new LayoutCheck().trusts(vector)).isFalse();
  }

  @Test
  void failsOnceRowsThatWereOnlySampledAreOut() {
    ColumnVector vector = new Sevens() {};
    LayoutCheck check = new LayoutCheck();

    assertThat(check.confirms(vector, 0, 100, filledWith(7))).isTrue();
    assertThat(check.confirms(vector, 0, 100, filledWith(7))).isTrue();
    assertThatThrownBy(() -> check.confirms(vector, 0, 100, filledWith(8)))
        .hasMessageContaining("misread");
  }

  private static Column filledWith(long value) {
    Column column = new Column(INT);
    column.reserve(100);
    Arrays.fill(column.values, value);
    return column;
  }
}
