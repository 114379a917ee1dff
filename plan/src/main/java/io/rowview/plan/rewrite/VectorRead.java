package io.rowview.plan.rewrite;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.types.DataType;

/**
 * A variable that holds exactly what Spark reads from a vector at the row's index, or from a field
 * of the input row.
 *
 * @param value the place of its declaration
 * @param flag that of the variable which says whether it is null, if the vector is asked
 */
record VectorRead(String vector, DataType type, int value, Optional<Integer> flag) {
  /** Methods that neither change their object or argument, nor hand out a way to. */
  private static final Set<String> COMPARISONS =
      Set.of(
          "equals",
          "binaryEquals",
          "compare",
          "compareTo",
          "binaryCompare",
          "startsWith",
          "endsWith",
          "contains");

  private static final Set<String> QUESTIONS =
      Set.of(
          "numBytes",
          "numChars",
          "numElements",
          "isNullAt",
          "isZero",
          "getBoolean",
          "getByte",
          "getShort",
          "getInt",
          "getLong",
          "getFloat",
          "getDouble",
          "toDouble",
          "toFloat",
          "toUnscaledLong");

  /** Nothing unless the expression is such a variable, or a parameter that one is passed to. */
  static Optional<VectorRead> of(
      Code code, InputLoop loop, List<String> expression, DataType type) {
    if (expression.size() != 1) {
      return Optional.empty();
    }
    String javaType = lastToken(CodeGenerator.javaType(type));
    return Variables.finalDeclaration(code, Variables.origin(code, expression.get(0), javaType))
        .filter(place -> loop.body.contains(place) && code.is(place - 1, javaType))
        .flatMap(place -> declaredAt(code, loop, place, type));
  }

  private static Optional<VectorRead> declaredAt(
      Code code, InputLoop loop, int value, DataType type) {
    String getter = loop.getter(type);
    String otherwise = String.join(" ", defaultOf(type));
    Map<String, String> names = new HashMap<>();
    Optional<Integer> flag = Optional.empty();
    if (code.match(value + 1, "= #flag ? " + otherwise + " : ( " + getter + " ) ;", names) >= 0) {
      flag =
          Variables.finalDeclaration(code, names.getOrDefault("#flag", ""))
              .filter(
                  place ->
                      loop.body.contains(place)
                          && code.match(place + 1, "= " + loop.nullCheck() + " ;", names) >= 0);
      if (flag.isEmpty()) {
        return Optional.empty();
      }
    } else if (code.match(value + 1, "= " + getter + " ;", names) < 0) {
      return Optional.empty();
    }
    String vector = names.getOrDefault("#column", "");
    return loop.columns().contains(vector)
        ? Optional.of(new VectorRead(vector, type, value, flag))
        : Optional.empty();
  }

  static List<String> defaultOf(DataType type) {
    return Tokens.of(CodeGenerator.defaultValue(type, false));
  }

  /** Whether a use of the value could change it, as a UDF may change the bytes that it is given. */
  boolean mayBeChangedAt(Code code, int use) {
    return !CodeGenerator.isPrimitiveType(type) && mayChangeObjectAt(code, use);
  }

  static boolean mayChangeObjectAt(Code code, int use) {
    boolean inParentheses = code.is(use - 1, "(") && code.is(use + 1, ")");
    if (inParentheses
        && code.is(use - 3, ".")
        && COMPARISONS.contains(code.at(use - 2))
        && isOwnValue(code, use - 4)) {
      return false;
    }
    int after = inParentheses && !Tokens.isName(code.at(use - 2)) ? use + 2 : use + 1;
    String method = code.is(after, ".") ? code.at(after + 1) : "";
    boolean testsForNull = code.match(after, "== null") >= 0 || code.match(after, "!= null") >= 0;
    return !testsForNull && !COMPARISONS.contains(method) && !QUESTIONS.contains(method);
  }

  /**
   * Whether the object that ends here is a variable of Spark's or a literal, and not a job's own
   * class.
   */
  private static boolean isOwnValue(Code code, int end) {
    return Tokens.isFresh(code.at(end))
        || (code.is(end, ")")
            && code.at(end - 1).startsWith("references[")
            && Set.of("UTF8String", "Decimal").contains(code.at(end - 3)));
  }

  private static String lastToken(String source) {
    List<String> tokens = Tokens.of(source);
    return tokens.get(tokens.size() - 1);
  }
}
