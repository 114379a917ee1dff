package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Optional;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;

/**
 * Makes the renderers of values that have no parts. Both formats spell those alike.
 *
 * @param times absent where Spark has its legacy formatters
 * @param quotesNumbers whether numbers and booleans pass through the quoting, as strings and times
 *     do
 */
record Scalars(Optional<TimePatterns> times, Quoting quoting, boolean quotesNumbers) {
  private static final Text TRUE = Text.of("true");
  private static final Text FALSE = Text.of("false");

  /** The given renderer takes over what is left. */
  Renderer of(Shape shape, Renderer stock) {
    if (shape.isString()) {
      return new StringRenderer(quoting);
    }
    if (shape.type() instanceof IntegralType && !quotesNumbers) {
      return new IntegerRenderer(stock);
    }
    Optional<LongText> text =
        numberOf(shape)
            .map(number -> quotesNumbers ? number.through(quoting) : number)
            .or(() -> times.flatMap(patterns -> patterns.textOf(shape.type(), quoting)));
    if (text.isEmpty()) {
      return stock;
    }
    LongText own = text.get();
    boolean wide = shape.kind() == Kind.WIDE_DECIMAL;
    return (column, position, out) -> {
      long value = valueAt(column, position);
      if ((wide && column.highs[position] != value >> 63) || !own.tryPut(value, out)) {
        stock.put(column, position, out);
      }
    };
  }

  static long valueAt(Column column, int position) {
    Column dictionary = column.dictionary;
    return dictionary == null ? column.values[position] : dictionary.values[column.ids[position]];
  }

  private static Optional<LongText> numberOf(Shape shape) {
    return switch (shape.kind()) {
      case BOOLEAN -> Optional.of(Scalars::putBoolean);
      case FLOAT -> Optional.of(FloatingText::tryPutFloat);
      case DOUBLE -> Optional.of(FloatingText::tryPutDouble);
      case DECIMAL, WIDE_DECIMAL -> {
        int scale = shape.scale();
        yield Optional.of((unscaled, out) -> Digits.tryPutDecimal(unscaled, scale, out));
      }
      default ->
          shape.type() instanceof NumericType ? Optional.of(Digits::tryPutLong) : Optional.empty();
    };
  }

  private static boolean putBoolean(long value, Text out) {
    out.put(value == 0 ? FALSE : TRUE);
    return true;
  }
}
