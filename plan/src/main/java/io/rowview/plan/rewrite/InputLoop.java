package io.rowview.plan.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.types.DataType;

/**
 * The loop over a batch's rows, or over the rows of an iterator, in which a stage hands on a row.
 * Spark leaves that loop after each row and comes back, and a variant runs it through. The checks
 * here make sure that nothing can tell.
 */
final class InputLoop {
  private static final String HEADER =
      "if ( #batch == null ) { #next ( ) ; } while ( #batch != null ) { int #rows = #batch . numRows ( ) ; int #end = #rows - #start ;";
  private static final String LOOP =
      "for ( int #local = 0 ; #local < #end ; #local ++ ) { int #index = #start + #local ;";
  private static final String STOP = "if ( shouldStop ( ) ) { #start = #index + 1 ; return ; }";
  private static final String ROW_LOOP =
      "while ( #input . hasNext ( ) ) { InternalRow #row = ( InternalRow ) #input . next ( ) ;";
  static final String ROW_STOP = "if ( shouldStop ( ) ) return ;";
  private static final Set<String> LOOPS = Set.of("for", "while", "do");

  final Code.Method method;

  /** The whole statement of the loop. */
  final Code.Range statement;

  /** What runs for each row, without the row's index and the clause that stops the loop. */
  final Code.Range body;

  /** The body, and the methods that it leads to. */
  final List<Code.Range> reach = new ArrayList<>();

  private final Code code;
  private final Map<String, String> names;

  private InputLoop(
      Code code, Code.Method method, int start, Map<String, String> names, boolean stops) {
    this.code = code;
    this.method = method;
    this.names = names;
    boolean overRows = !names.containsKey("#batch");
    String clause = overRows ? ROW_STOP : STOP;
    int first = code.match(start, overRows ? ROW_LOOP : LOOP, names);
    Unproved.unless(first >= 0, "a loop over batches with another header");
    int close = code.partner(code.opener(first));
    int stop = stops ? close - clause.split(" ", -1).length : close;
    Unproved.unless(
        !stops
            || (stop >= first
                && code.startsStatement(stop)
                && code.match(stop, clause, names) == close),
        "a loop over batches that stops in another way");
    statement = new Code.Range(start, close + 1);
    body = new Code.Range(first, stop);
  }

  /**
   * The loop around a statement that hands on a row.
   *
   * @param stops false beneath a sort, whose loop is never left
   * @param copies whether the row is copied, so that one turn of the loop may hand on several
   */
  static InputLoop around(Code code, int handOver, boolean stops, boolean copies) {
    List<Integer> calls = new ArrayList<>(List.of(handOver));
    while (true) {
      int place = calls.get(calls.size() - 1);
      Code.Method method = code.methodAround(place);
      Map<String, String> names = new HashMap<>();
      int start = code.match(method.body().from(), HEADER, names);
      if (start < 0 && code.match(method.body().from(), ROW_LOOP) >= 0) {
        start = method.body().from();
      }
      if (start >= 0) {
        InputLoop loop = new InputLoop(code, method, start, names, stops);
        Unproved.unless(
            loop.body.contains(place), "a row that is built outside the loop over a batch");
        calls.forEach(call -> loop.checkSurroundings(call, copies));
        loop.checkJumps();
        loop.follow(loop.body, handOver);
        return loop;
      }
      Optional<Integer> call = code.onlyCall(method).filter(caller -> !calls.contains(caller));
      Unproved.unless(
          call.isPresent(),
          "rows that do not come from a loop over batches, in " + code.at(method.name()));
      calls.add(call.orElseThrow());
    }
  }

  boolean isOverRows() {
    return names.containsKey("#row");
  }

  String batch() {
    return name("#batch");
  }

  /** The field that says where in the batch the loop goes on. */
  String start() {
    return name("#start");
  }

  /** The variable that stands for the current row: its index in the batch, or the row itself. */
  String index() {
    return name(isOverRows() ? "#row" : "#index");
  }

  /**
   * A pattern for Spark's read of a column, in which {@code #column} is the vector or the row's
   * ordinal.
   */
  String getter(DataType type) {
    String read =
        isOverRows()
            ? CodeGenerator.getValue(index(), type, "COLUMN")
            : CodeGenerator.getValueFromVector("COLUMN", type, index());
    return String.join(" ", Tokens.of(read)).replace("COLUMN", "#column");
  }

  String nullCheck() {
    return isOverRows()
        ? index() + " . isNullAt ( #column )"
        : "#column . isNullAt ( " + index() + " )";
  }

  /** Whether a statement that has been reached leads on to a later one, unless something fails. */
  boolean alwaysGoesOn(int from, int to) {
    Code.Range between = new Code.Range(from, to);
    return from < to
        && code.opener(from) == code.opener(to)
        && between.places().allMatch(place -> !isJump(place) || isCaught(place, between));
  }

  boolean reaches(int place) {
    return reach.stream().anyMatch(range -> range.contains(place));
  }

  /** The fields that hold the batch's vectors, or the ordinals that are read of a row. */
  Set<String> columns() {
    Set<String> vectors = new HashSet<>();
    if (isOverRows()) {
      code.placesOf(index()).stream()
          .filter(this::reaches)
          .forEach(place -> vectors.add(code.at(place + 4)));
      return vectors;
    }
    for (int place : code.placesOf(batch())) {
      if (code.match(place + 1, ". column (") >= 0
          && code.is(place - 1, ")")
          && code.is(code.partner(place - 1) - 1, "=")) {
        vectors.add(code.at(code.partner(place - 1) - 2));
      }
    }
    return vectors;
  }

  private String name(String part) {
    return Objects.requireNonNull(names.get(part));
  }

  private void checkSurroundings(int place, boolean copies) {
    Unproved.unless(code.startsStatement(place), "a row that is handed on within an expression");
    Code.Range inside = body.contains(place) ? body : code.methodAround(place).body();
    for (int brace = code.opener(place); inside.contains(brace); brace = code.opener(brace)) {
      String owner = code.ownerOf(brace);
      Unproved.unless(
          !Set.of("try", "catch", "finally").contains(owner),
          "a row that is handed on within a " + owner);
      boolean once =
          owner.equals("do") && code.match(code.partner(brace) + 1, "while ( false ) ;") >= 0;
      Unproved.unless(
          copies || once || !LOOPS.contains(owner), "a loop that hands on one row many times");
    }
  }

  /** Nothing may get past the clause that stops the loop. */
  private void checkJumps() {
    for (int place = body.from(); place < body.to(); place++) {
      String word = code.at(place);
      Unproved.unless(
          !word.equals("return")
              && (!isJump(place) || (code.is(place + 1, ";") && isCaught(place, body))),
          "a " + word + " that leaves a row's code");
    }
  }

  private boolean isJump(int place) {
    return code.is(place, "continue") || code.is(place, "break");
  }

  private boolean isCaught(int jump, Code.Range within) {
    for (int brace = code.opener(jump); within.contains(brace); brace = code.opener(brace)) {
      if (LOOPS.contains(code.ownerOf(brace))
          || (code.is(jump, "break") && code.ownerOf(brace).equals("switch"))) {
        return true;
      }
    }
    return false;
  }

  /** What runs for a row may read vectors, and touch nothing else of the input or of the loop. */
  private void follow(Code.Range range, int handOver) {
    reach.add(range);
    Set<String> vectors = isOverRows() ? Set.of(index()) : columns();
    Set<String> forbidden = new HashSet<>(names.values());
    forbidden.remove(index());
    forbidden.addAll(List.of("inputs", "currentRows", "unsafeRow"));
    code.placesOf("inputs").stream()
        .filter(place -> code.is(place - 1, "="))
        .forEach(place -> forbidden.add(code.at(place - 2)));
    for (int place = range.from(); place < range.to(); place++) {
      String token = code.at(place);
      boolean wholeArray = token.contains("mutableStateArray_") && !token.endsWith("]");
      boolean misused = vectors.contains(token) && !isGetter(place);
      Unproved.unless(
          !forbidden.contains(token) && !wholeArray && !misused,
          "a use of " + token + " for each row");
      if ((token.equals("for") || token.equals("while")) && code.is(place + 1, "(")) {
        String next = code.at(code.partner(place + 1) + 1);
        Unproved.unless(next.equals("{") || next.equals(";"), "a loop without braces");
      }
      Unproved.unless(!token.equals("do") || code.is(place + 1, "{"), "a loop without braces");
      if (code.isCall(place) && place != handOver) {
        Code.Method called =
            code.method(token)
                .orElseThrow(() -> new Unproved("a call of " + token + " for each row"));
        if (!reach.contains(called.body())) {
          follow(called.body(), handOver);
        }
      }
    }
  }

  private boolean isGetter(int vector) {
    String getter = code.at(vector + 2);
    return code.is(vector + 1, ".")
        && (getter.equals("isNullAt") || getter.startsWith("get"))
        && code.is(vector + 3, "(")
        && (isOverRows()
            ? code.at(vector + 4).matches("0|[1-9]\\d*")
                && (code.is(vector + 5, ")") || code.is(vector + 5, ","))
            : code.is(vector + 4, index()));
  }
}
