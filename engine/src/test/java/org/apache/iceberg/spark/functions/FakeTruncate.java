package org.apache.iceberg.spark.functions;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.spark.sql.types.Decimal;

/** Stands in for Iceberg's transform of a decimal, which the engine knows by its package. */
public final class FakeTruncate {
  private FakeTruncate() {}

  /** Rounds the unscaled value down to a multiple of the width, so it can gain a digit. */
  public static Decimal invoke(int width, Decimal value) {
    if (value == null) {
      return null;
    }
    BigInteger unscaled = value.toJavaBigDecimal().unscaledValue();
    BigInteger multiple = unscaled.subtract(unscaled.mod(BigInteger.valueOf(width)));
    return Decimal.apply(new BigDecimal(multiple, value.scale()));
  }
}
