package io.rowview.plan.rewrite;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A value and its null flag, followed back through Spark's statements to the rows that they are
 * read from. Those statements are of four forms: a read, a read into variables that were declared
 * before, a read from a row that may be missing, and a {@code CASE} that only chooses.
 *
 * @param definitions all that it was followed through, the value's own last
 */
record TracedValue(FieldOrigin origin, List<Definition> definitions) {
  /**
   * Statements that do nothing but give some variables their values.
   *
   * @param inputs the rows and conditions that the values depend on
   */
  record Definition(List<Code.Range> ranges, String value, String flag, List<String> inputs) {
    int start() {
      return ranges.get(0).from();
    }

    int end() {
      return ranges.get(ranges.size() - 1).to();
    }
  }

  /** The flag of a value that is never null. */
  private static final String NEVER = "false";

  /**
   * Nothing if anything else may give them a value before they are used.
   *
   * @param use a place where the statements must have run
   */
  static Optional<TracedValue> of(Code code, String value, String flag, int use) {
    if (flag.equals("true")) {
      return Optional.of(new TracedValue(new FieldOrigin.Absent(), List.of()));
    }
    List<Integer> assignments = Variables.assignmentsOf(code, value);
    if (assignments.isEmpty()) {
      return Optional.empty();
    }
    int first = assignments.get(0);
    Optional<TracedValue> traced =
        !Variables.isDeclared(code, first)
            ? chosen(code, value, flag, assignments)
            : assignments.size() == 1
                ? RowRead.at(code, first).flatMap(read -> read(read, read.range(), value, flag))
                : assignments.size() == 2
                    ? readLater(code, value, flag, assignments, use)
                        .or(() -> guarded(code, value, flag, assignments))
                    : Optional.empty();
    return traced.filter(
        found -> found.own().end() <= use && code.encloses(found.own().start(), use));
  }

  Definition own() {
    return definitions.get(definitions.size() - 1);
  }

  private static Optional<TracedValue> read(
      RowRead read, Code.Range first, String value, String flag) {
    List<Code.Range> ranges = Stream.of(first, read.range()).distinct().toList();
    return read.originFor(flag)
        .map(origin -> defined(origin, List.of(), ranges, value, read.flag().orElse(NEVER)));
  }

  /** A merge join declares the fields of its streamed row first, and may read them at a match. */
  private static Optional<TracedValue> readLater(
      Code code, String value, String flag, List<Integer> assignments, int use) {
    Optional<RowRead> read =
        RowRead.at(code, assignments.get(1))
            .filter(found -> runsBefore(code, found.range().from(), assignments.get(0), use));
    int type = Variables.startOfType(code, assignments.get(0));
    int end = Variables.initializer(code, assignments.get(0)).to() + 1;
    return read.flatMap(
        found -> {
          int start = found.flag().isEmpty() ? type : type - 5;
          boolean declared =
              code.at(new Code.Range(type, assignments.get(0))).equals(found.javaType())
                  && code.at(Variables.initializer(code, assignments.get(0)))
                      .equals(VectorRead.defaultOf(found.type()))
                  && found.flag().stream()
                      .allMatch(name -> code.match(start, "boolean " + name + " = false ;") >= 0);
          return declared ? read(found, new Code.Range(start, end), value, flag) : Optional.empty();
        });
  }

  /** Either on the way to the use, or once for each time that the value is declared. */
  private static boolean runsBefore(Code code, int place, int declaration, int use) {
    if (code.encloses(place, use)) {
      return true;
    }
    int once = code.opener(place) - 5;
    Map<String, String> names = new HashMap<>();
    if (code.match(once, "if ( ! #loaded ) { #loaded = true ;", names) < 0
        || !code.encloses(once, use)) {
      return false;
    }
    List<Integer> places = code.placesOf(names.getOrDefault("#loaded", ""));
    return places.size() == 3
        && code.match(places.get(0) - 1, "boolean #loaded = false ;", names) >= 0
        && code.opener(places.get(0)) == code.opener(declaration);
  }

  private static Optional<TracedValue> guarded(
      Code code, String value, String flag, List<Integer> assignments) {
    Map<String, String> names = new HashMap<>(Map.of("#flag", flag, "#value", value));
    int type = Variables.startOfType(code, assignments.get(0));
    int guard = Variables.initializer(code, assignments.get(0)).to() + 1;
    int inside = code.match(guard, "if ( #row != null ) {", names);
    int copies = assignments.get(1) - 4;
    int end = code.match(copies, "#flag = #innerFlag ; #value = #inner ; }", names);
    if (inside < 0
        || end != code.partner(inside - 1) + 1
        || code.is(end, "else")
        || code.match(type - 5, "boolean #flag = true ;", names) < 0
        || Variables.assignmentsOf(code, flag).size() != 2) {
      return Optional.empty();
    }
    return inner(code, new Code.Range(inside, copies), code.at(copies + 6), code.at(copies + 2))
        .filter(
            inner ->
                inner
                    .origin
                    .reads()
                    .allMatch(
                        read ->
                            RowRead.javaTypeOf(read.type())
                                .equals(code.at(new Code.Range(type, assignments.get(0))))))
        .map(
            inner ->
                defined(
                    new FieldOrigin.Choice(
                        code.at(new Code.Range(guard + 2, inside - 2)),
                        inner.origin,
                        new FieldOrigin.Absent()),
                    inner.definitions,
                    List.of(new Code.Range(type - 5, end)),
                    value,
                    flag));
  }

  /** The value of a {@code CASE} is a field of the stage, and its flag comes from a state. */
  private static Optional<TracedValue> chosen(
      Code code, String value, String flag, List<Integer> assignments) {
    Map<String, String> names = new HashMap<>(Map.of("#flag", flag, "#value", value));
    int after = Variables.finalDeclaration(code, flag).orElse(0) - 8;
    int end =
        code.match(after, "} while ( false ) ; final boolean #flag = ( #state != 0 ) ;", names);
    if (end < 0 || code.match(code.partner(after) - 7, "byte #state = - 1 ; do {", names) < 0) {
      return Optional.empty();
    }
    Code.Range branches = new Code.Range(code.partner(after) + 1, after);
    return Optional.of(branches)
        .filter(range -> assignments.stream().allMatch(range::contains))
        .flatMap(range -> branchesFrom(code, range, names))
        .map(
            found ->
                defined(
                    found.origin,
                    found.definitions,
                    List.of(new Code.Range(branches.from() - 8, end)),
                    value,
                    flag));
  }

  private static Optional<TracedValue> branchesFrom(
      Code code, Code.Range rest, Map<String, String> names) {
    if (rest.from() == rest.to()) {
      return of(code, "", "true", rest.to());
    }
    int inside = code.match(rest.from(), "if ( ! #isNull && #holds ) {");
    if (inside < 0) {
      return result(code, rest, names);
    }
    int close = code.partner(inside - 1);
    Optional<TracedValue> then =
        code.match(close - 2, "continue ; }") < 0
            ? Optional.empty()
            : result(code, new Code.Range(inside, close - 2), names);
    return then.flatMap(
        first ->
            branchesFrom(code, new Code.Range(close + 1, rest.to()), names)
                .map(
                    others ->
                        new TracedValue(
                            new FieldOrigin.Choice(
                                code.at(new Code.Range(rest.from() + 2, inside - 2)),
                                first.origin,
                                others.origin),
                            joined(first.definitions, others.definitions))));
  }

  /** One branch's statements. */
  private static Optional<TracedValue> result(
      Code code, Code.Range branch, Map<String, String> outer) {
    Map<String, String> names = new HashMap<>(outer);
    int state =
        branch
            .places()
            .filter(place -> code.is(place, outer.getOrDefault("#state", "")))
            .findFirst()
            .orElse(-1);
    int inner = code.match(state, "#state = ( byte ) ( #innerFlag ? 1 : 0 ) ; #value =", names);
    if (inner < 0 || Variables.initializer(code, inner - 2).to() + 1 != branch.to()) {
      return Optional.empty();
    }
    String flag = names.getOrDefault("#innerFlag", "");
    return flag.equals("true") || inner + 2 == branch.to()
        ? inner(code, new Code.Range(branch.from(), state), code.at(inner), flag)
        : Optional.empty();
  }

  /** Traces a value after statements that must be its own definition, if there are any. */
  private static Optional<TracedValue> inner(
      Code code, Code.Range before, String value, String flag) {
    return of(code, value, flag, before.to())
        .filter(
            found ->
                before.from() == before.to()
                    || (!found.definitions.isEmpty()
                        && found.own().ranges().equals(List.of(before))));
  }

  private static TracedValue defined(
      FieldOrigin origin,
      List<Definition> inner,
      List<Code.Range> ranges,
      String value,
      String flag) {
    List<String> inputs = origin.route().stream().filter(Tokens::isFresh).distinct().toList();
    return new TracedValue(
        origin, joined(inner, List.of(new Definition(ranges, value, flag, inputs))));
  }

  private static List<Definition> joined(List<Definition> some, List<Definition> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
