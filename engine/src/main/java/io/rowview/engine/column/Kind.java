package io.rowview.engine.column;

/** How the values of a Spark type are held, and so which fields of a {@link Column} it uses. */
public enum Kind {
  /** Spark's void: every position is null. */
  NULL,
  /** {@code values}: 0 or 1. */
  BOOLEAN,
  /** {@code values}, sign-extended, as are all narrow integers. */
  BYTE,
  SHORT,
  /** Also dates and year-month intervals. */
  INT,
  /** Also timestamps, times and day-time intervals. */
  LONG,
  /** {@code values}: the raw bits, sign-extended. */
  FLOAT,
  /** {@code values}: the raw bits. */
  DOUBLE,
  /** {@code values}: the unscaled value of a decimal of up to 18 digits. */
  DECIMAL,
  /** {@code highs} and {@code values}: the halves of a 128-bit unscaled value. */
  WIDE_DECIMAL,
  /** {@code bytes}, {@code starts} and {@code lengths}: strings and binaries. */
  BYTES,
  /** {@code children}, at the position that {@link Column#fieldsAt} gives. */
  STRUCT,
  /** A struct of two binaries: value, then metadata. */
  VARIANT,
  /** {@code starts} and {@code lengths} are ranges of positions in the one child. */
  LIST,
  /** A list with two children: keys, then values. */
  MAP;

  /** Whether each value is one long in {@code values}. */
  public boolean isFixed() {
    return compareTo(BOOLEAN) >= 0 && compareTo(DECIMAL) <= 0;
  }

  /** The bytes that Spark gives an element of this kind in an unsafe array. */
  public int width() {
    return switch (this) {
      case BOOLEAN, BYTE -> 1;
      case SHORT -> 2;
      case INT, FLOAT -> 4;
      default -> 8;
    };
  }
}
