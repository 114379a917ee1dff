package io.rowview.plan.rewrite;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowRecipe;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that Spark writes into its code, or refers to, for a literal. */
final class Literals {
  private static final Pattern REFERENCE =
      Pattern.compile("\\(\\((?:[\\w.]*\\.)?(?:UTF8String|Decimal)\\)(references\\[(\\d+)])\\)");
  private static final Pattern WHOLE =
      Pattern.compile("(?:\\((?:byte|short)\\))?(-?(?:0|[1-9]\\d*))L?");
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+(?:E-?\\d+)?[DF]");

  private Literals() {}

  /**
   * How to get a field's one value from the stage's references; nothing unless it is sure to have
   * but one.
   */
  static Optional<Function<List<Object>, RowRecipe.Constant>> of(
      Code code, FieldTemplate.Match field, Shape shape) {
    String flag = String.join("", field.flag());
    if (!RowRecipe.mayBeConstant(shape) || !Set.of("", "false", "true").contains(flag)) {
      return Optional.empty();
    }
    if (flag.equals("true") || field.value().isEmpty()) {
      return Optional.of(references -> new RowRecipe.Constant(null));
    }
    String text = String.join("", field.value());
    Matcher reference = REFERENCE.matcher(text);
    if (reference.matches() && code.placesOf(reference.group(1)).size() == 1) {
      int slot = Integer.parseInt(reference.group(2));
      return Optional.of(references -> new RowRecipe.Constant(references.get(slot)));
    }
    return primitive(text, shape.kind()).map(value -> references -> new RowRecipe.Constant(value));
  }

  /** The literal must have the very type of the field, since that chooses the writer's method. */
  private static Optional<Object> primitive(String text, Kind kind) {
    Matcher whole = WHOLE.matcher(text);
    if (whole.matches()) {
      long number = Long.parseLong(whole.group(1));
      if (text.startsWith("(byte)")) {
        return kind == Kind.BYTE ? Optional.of((byte) number) : Optional.empty();
      }
      if (text.startsWith("(short)")) {
        return kind == Kind.SHORT ? Optional.of((short) number) : Optional.empty();
      }
      if (text.endsWith("L")) {
        return kind == Kind.LONG ? Optional.of(number) : Optional.empty();
      }
      return kind == Kind.INT ? Optional.of((int) number) : Optional.empty();
    }
    if (FRACTION.matcher(text).matches()
        && kind == (text.endsWith("F") ? Kind.FLOAT : Kind.DOUBLE)) {
      return Optional.of(
          kind == Kind.FLOAT ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text));
    }
    return kind == Kind.BOOLEAN && (text.equals("true") || text.equals("false"))
        ? Optional.of(Boolean.valueOf(text))
        : Optional.empty();
  }
}
