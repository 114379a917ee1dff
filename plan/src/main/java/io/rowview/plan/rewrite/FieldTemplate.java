package io.rowview.plan.rewrite;

import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection$;
import org.apache.spark.sql.types.DataType;

/**
 * The statements with which this Spark writes one field of a type into an unsafe row. They come
 * from Spark's own generator, so no grammar of nested writers is kept here.
 */
final class FieldTemplate {
  @Serves(Patch.VIEWS)
  private static final HostMethod CREATE_CODE =
      HostMethod.of(GenerateUnsafeProjection$.class, "createCode");

  /**
   * The statements of one field in a stage.
   *
   * @param value the expression that is written; empty if the field is always null
   * @param flag the expression that says whether it is null; empty if that is not asked
   * @param writers the writers of nested values
   * @param length how many of the tokens it takes
   */
  record Match(List<String> value, List<String> flag, Set<String> writers, int length) {}

  /** How many of a stage's tokens agree with a template, and the match if that is all of it. */
  private record Attempt(int agreed, Optional<Match> match) {}

  /** Each costs a run of Spark's generator. */
  private static final int MOST_NESTED_NULLS = 200;

  private final Code code;
  private final List<String> tokens;
  private final String writer;
  private final String value;
  private final String flag;

  private FieldTemplate(Expression field, int declarations) {
    CodegenContext context = new CodegenContext();
    ExprCode generated =
        (ExprCode)
            CREATE_CODE.call(
                GenerateUnsafeProjection$.MODULE$, context, Seqs.of(List.of(field)), false);
    code =
        new Code(
            "{"
                + generated.code()
                + "}"
                + context.initMutableStates()
                + context.declareAddedFunctions());
    writer = code.at(1);
    int start = code.match(1, writer + " . reset ( ) ;");
    Unproved.unless(start >= 0, "a row writer that is not reset");
    start = Math.max(start, code.match(start, writer + " . zeroOutNullBytes ( ) ;"));
    List<String> declared = new ArrayList<>(List.of("", ""));
    for (int i = 0; i < declarations; i++) {
      List<String> rest = code.at(new Code.Range(start, code.size()));
      declared.add(0, rest.get(rest.indexOf("=") - 1));
      start += rest.indexOf(";") + 1;
    }
    value = declared.get(0);
    flag = declared.get(1);
    tokens = inlined(code, new Code.Range(start, code.partner(0))).stream().map(code::at).toList();
  }

  /**
   * With a check for null, for a literal null, and without a check. The last has no statements for
   * a void, and so would match before the one statement with which Spark 4.3 writes a literal null.
   */
  static List<FieldTemplate> formsOf(DataType type) {
    return List.of(
        reading(type, true), new FieldTemplate(new Literal(null, type), 0), reading(type, false));
  }

  /**
   * The places of a range's tokens, with the bodies of Spark's methods for a struct's fields in
   * place of their calls.
   */
  static List<Integer> inlined(Code code, Code.Range range) {
    List<Integer> places = new ArrayList<>();
    for (int place = range.from(); place < range.to(); place++) {
      Optional<Code.Method> fields =
          code.at(place).contains("writeFields_") ? code.method(code.at(place)) : Optional.empty();
      if (fields.isPresent()
          && fields.get().parameters().size() == 1
          && code.onlyCall(fields.get()).isPresent()
          && !fields.get().body().contains(place)
          && code.startsStatement(place)
          && code.match(place + 1, "( " + code.at(fields.get().parameters().get(0)) + " ) ;")
              >= 0) {
        places.addAll(inlined(code, fields.get().body()));
        place += 4;
      } else {
        places.add(place);
      }
    }
    return places;
  }

  /**
   * Matches the statements for a type that allows fewer nulls within it than this one. Delta Lake
   * declares everything nullable, whatever the query gives. The first difference shows where.
   */
  static Optional<Match> matchStricter(
      DataType type, Code stage, List<String> written, String itsWriter, int ordinal) {
    int places = Math.min(NestedNulls.count(type), MOST_NESTED_NULLS);
    for (boolean nullable : List.of(true, false)) {
      BitSet forbidden = new BitSet();
      int agreed = reading(type, nullable).attempt(stage, written, itsWriter, ordinal).agreed();
      for (int place = 0; place < places; place++) {
        forbidden.set(place);
        Attempt attempt =
            reading(NestedNulls.forbid(type, forbidden), nullable)
                .attempt(stage, written, itsWriter, ordinal);
        if (attempt.match().isPresent()) {
          return attempt.match();
        }
        forbidden.set(place, attempt.agreed() > agreed);
        agreed = Math.max(agreed, attempt.agreed());
      }
    }
    return Optional.empty();
  }

  /** Matches the start of a stage's tokens, up to the names that Spark makes up. */
  Optional<Match> match(Code stage, List<String> written, String itsWriter, int ordinal) {
    return attempt(stage, written, itsWriter, ordinal).match();
  }

  private static FieldTemplate reading(DataType type, boolean nullable) {
    return new FieldTemplate(new BoundReference(0, type, nullable), nullable ? 2 : 1);
  }

  private Attempt attempt(Code stage, List<String> written, String itsWriter, int ordinal) {
    Map<String, String> renamed = new HashMap<>(Map.of(writer, itsWriter));
    Map<String, List<String>> holes = new HashMap<>();
    int at = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String expected = tokens.get(i);
      if (at >= written.size()) {
        return new Attempt(at, Optional.empty());
      }
      if (expected.equals(value) || expected.equals(flag)) {
        List<String> hole = written.subList(at, endOfExpression(written, at));
        if (hole.isEmpty() || !holes.computeIfAbsent(expected, unused -> hole).equals(hole)) {
          return new Attempt(at, Optional.empty());
        }
        at += hole.size();
      } else if (!fits(
          isOrdinal(i) ? String.valueOf(ordinal) : expected, written.get(at++), renamed)) {
        return new Attempt(at - 1, Optional.empty());
      }
    }
    Set<String> writers = new HashSet<>();
    for (Map.Entry<String, String> name : renamed.entrySet()) {
      if (!name.getKey().equals(writer) && name.getKey().endsWith("]")) {
        requireSameWriter(stage, name.getKey(), renamed);
        writers.add(name.getValue());
      }
    }
    return new Attempt(
        at,
        Optional.of(
            new Match(
                holes.getOrDefault(value, List.of()),
                holes.getOrDefault(flag, List.of()),
                writers,
                at)));
  }

  /** The template is for the first field. */
  private boolean isOrdinal(int i) {
    return i >= 4
        && tokens.get(i).equals("0")
        && tokens.get(i - 1).equals("(")
        && tokens.get(i - 4).equals(writer);
  }

  private static boolean fits(String expected, String found, Map<String, String> renamed) {
    if (!Tokens.isFresh(expected)) {
      return expected.equals(found);
    }
    if (!renamed.containsKey(expected) && Tokens.isFresh(found) && !renamed.containsValue(found)) {
      renamed.put(expected, found);
    }
    return found.equals(renamed.get(expected));
  }

  private static int endOfExpression(List<String> written, int from) {
    int depth = 0;
    for (int at = from; at < written.size(); at++) {
      String token = written.get(at);
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (depth < 0 || token.equals(";") || (depth == 0 && token.equals(","))) {
        return at;
      }
    }
    return written.size();
  }

  /** A nested writer is made once, with its parent and the size of its fields or elements. */
  private void requireSameWriter(Code stage, String nested, Map<String, String> renamed) {
    List<String> expected =
        Variables.assignedTo(code, nested).stream()
            .map(token -> renamed.getOrDefault(token, token))
            .toList();
    Unproved.unless(
        expected.equals(Variables.assignedTo(stage, renamed.getOrDefault(nested, ""))),
        "a writer of nested values that is made in another way");
  }
}
