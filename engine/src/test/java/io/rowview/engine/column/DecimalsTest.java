package io.rowview.engine.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Values at the limit of each precision are taken and refused as by Spark's own decimals. */
class DecimalsTest {
  @Test
  void checksNarrowElementsAsSparkDoes() {
    for (int digits = 1; digits <= 18; digits++) {
      Shape shape = shapeOf(digits);
      BigInteger limit = BigInteger.TEN.pow(digits);
      for (BigInteger value : withBothSigns(limit.subtract(BigInteger.ONE))) {
        assertThat(Decimals.fits(shape, value.longValue())).isTrue();
      }
      for (BigInteger value : withBothSigns(limit)) {
        assertRefused(value, digits, () -> Decimals.checkElement(shape, value.longValue()));
      }
    }
  }

  @Test
  void checksWideValuesAsSparkDoes() {
    for (int digits = 19; digits <= 38; digits++) {
      Column column = new Column(shapeOf(digits));
      column.reserve(1);
      BigInteger limit = BigInteger.TEN.pow(digits);
      for (BigInteger value : withBothSigns(limit.subtract(BigInteger.ONE))) {
        for (int padding : new int[] {0, 17}) {
          put(column, value, padding);
          assertThat(Decimals.wide(column, 0).toJavaBigDecimal()).isEqualTo(new BigDecimal(value));
        }
      }
      BigInteger nextWord = limit.shiftRight(Long.SIZE).add(BigInteger.ONE).shiftLeft(Long.SIZE);
      for (BigInteger value : withBothSigns(limit, nextWord)) {
        assertRefused(value, digits, () -> put(column, value, 0));
      }
    }
  }

  private static void put(Column column, BigInteger value, int padding) {
    byte[] least = value.toByteArray();
    byte[] bytes = new byte[padding + least.length];
    Arrays.fill(bytes, (byte) (value.signum() >> 1));
    System.arraycopy(least, 0, bytes, padding, least.length);
    Decimals.putWide(column, 0, bytes, 0, bytes.length);
  }

  private static void assertRefused(BigInteger value, int digits, ThrowingCallable ours) {
    assertThatThrownBy(ours)
        .as("%s in %d digits", value, digits)
        .hasSameClassAs(catchThrowable(() -> Decimal.apply(new BigDecimal(value), digits, 0)));
  }

  private static List<BigInteger> withBothSigns(BigInteger... values) {
    return Stream.of(values).flatMap(value -> Stream.of(value, value.negate())).toList();
  }

  private static Shape shapeOf(int digits) {
    return Shape.of(new StructType().add("d", DataTypes.createDecimalType(digits, 0)))
        .orElseThrow()
        .child(0);
  }
}
