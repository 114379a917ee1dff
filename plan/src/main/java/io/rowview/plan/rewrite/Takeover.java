package io.rowview.plan.rewrite;

import java.util.ArrayList;
import java.util.List;

/** Whether another class can take over the fields of a stage that is running. */
final class Takeover {
  private Takeover() {}

  /**
   * Nothing may go on using the old object. A listener of the task does, so it may read only fields
   * that never change.
   */
  static void requirePossible(Code code) {
    Unproved.unless(
        code.placesOf("class").stream().filter(place -> !code.is(place - 1, ".")).count() == 1,
        "a nested class");
    for (int place : code.placesOf("this")) {
      Unproved.unless(
          code.match(place, "this . #field = #field ;") >= 0, "a stage that hands itself on");
    }
    for (Code.Range body : anonymousClasses(code)) {
      Unproved.unless(
          code.at(body).stream()
              .filter(name -> Tokens.isFresh(name) && !name.startsWith("references["))
              .allMatch(name -> isSetOnceInInit(code, name)),
          "a nested class");
    }
  }

  static List<Code.Range> anonymousClasses(Code code) {
    List<Code.Range> bodies = new ArrayList<>();
    for (int keyword : code.placesOf("new")) {
      int open = keyword + 1;
      while (Tokens.isName(code.at(open)) || code.is(open, ".")) {
        open++;
      }
      if (code.is(open, "(") && code.is(code.partner(open) + 1, "{")) {
        int brace = code.partner(open) + 1;
        bodies.add(new Code.Range(brace, code.partner(brace)));
      }
    }
    return bodies;
  }

  private static boolean isSetOnceInInit(Code code, String field) {
    List<Integer> assignments = Variables.assignmentsOf(code, field);
    return assignments.size() == 1
        && code.reachOf(code.method("init").orElseThrow().body()).stream()
            .anyMatch(range -> range.contains(assignments.get(0)));
  }
}
