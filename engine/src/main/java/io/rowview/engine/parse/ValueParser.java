package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Appends the values of one column, from the forms that CSV and JSON have in common. A method
 * returns false for an odd value, and may have appended something by then.
 */
final class ValueParser {
  /** What a column's values are parsed as. */
  enum Type {
    BOOLEAN,
    WHOLE,
    FLOAT,
    DOUBLE,
    DECIMAL,
    TIME,
    STRING,
    /** Void, and nested types. */
    OTHER
  }

  final Type type;
  private final int bits;
  private final @Nullable DecimalParser decimals;
  private final @Nullable TimeParser times;

  ValueParser(Shape shape, ValueSettings settings) {
    type = typeOf(shape);
    bits = Byte.SIZE * shape.kind().width();
    decimals = type == Type.DECIMAL ? new DecimalParser(shape) : null;
    times =
        type == Type.TIME
            ? new TimeParser(
                shape.type(), settings.times().apply(shape.type()), settings.valueFallbacks())
            : null;
  }

  /** The numeral has been scanned from these bytes, and ends here. */
  boolean addNumber(Numeral number, byte[] bytes, int end, Column column) {
    if (type == Type.WHOLE) {
      Appends.addLong(column, number.toLong());
      return number.fits(bits);
    } else if (decimals != null) {
      return decimals.add(number, bytes, column);
    } else if (type != Type.DOUBLE && type != Type.FLOAT) {
      return false;
    }
    double value = NearestDouble.of(number, bytes, end);
    addFloating(value, column);
    return type == Type.DOUBLE || NearestDouble.decidesFloat(value);
  }

  void addFloating(double value, Column column) {
    Appends.addLong(
        column,
        type == Type.DOUBLE ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value));
  }

  boolean addTime(byte[] bytes, int from, int to, Column column) {
    return times != null && times.add(bytes, from, to, column);
  }

  private static Type typeOf(Shape shape) {
    return switch (shape.kind()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE, SHORT, INT, LONG -> ValueSettings.isTime(shape.type()) ? Type.TIME : Type.WHOLE;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case DECIMAL, WIDE_DECIMAL -> Type.DECIMAL;
      case BYTES -> Type.STRING;
      case NULL, STRUCT, VARIANT, LIST, MAP -> Type.OTHER;
    };
  }
}
