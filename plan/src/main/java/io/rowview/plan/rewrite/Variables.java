package io.rowview.plan.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a stage's code does with a variable. Spark gives each a name of its own, whatever its scope.
 */
final class Variables {
  private static final Set<String> ASSIGNMENTS =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "++", "--");

  private Variables() {}

  /** The tokens of the one assignment to a field; none if it has several. */
  static List<String> assignedTo(Code code, String field) {
    List<Integer> assignments = assignmentsOf(code, field);
    return assignments.size() == 1 ? code.at(initializer(code, assignments.get(0))) : List.of();
  }

  static List<Integer> assignmentsOf(Code code, String name) {
    return code.placesOf(name).stream().filter(place -> isAssigned(code, place)).toList();
  }

  /** Where the declaration of the name at this place begins. */
  static int startOfType(Code code, int name) {
    int start = name - 1;
    while (Tokens.isName(code.at(start - 1))
        || Set.of(".", "[", "]").contains(code.at(start - 1))) {
      start--;
    }
    return start;
  }

  /** What follows the equals sign after a name, up to the semicolon. */
  static Code.Range initializer(Code code, int name) {
    int end = name + 2;
    while (end < code.size() && !code.is(end, ";")) {
      end++;
    }
    return new Code.Range(Math.min(name + 2, end), end);
  }

  /** The place of a name's one declaration, if it gets its value there and never another. */
  static Optional<Integer> finalDeclaration(Code code, String name) {
    List<Integer> declarations =
        code.placesOf(name).stream().filter(place -> isDeclared(code, place)).toList();
    return declarations.size() == 1
            && code.placesOf(name).stream()
                .allMatch(place -> declarations.contains(place) || !isAssigned(code, place))
        ? Optional.of(declarations.get(0))
        : Optional.empty();
  }

  /**
   * Follows a parameter back to the token that its method's only caller passes, all of one type.
   */
  static String origin(Code code, String name, String type) {
    Optional<Integer> declared =
        finalDeclaration(code, name)
            .filter(place -> code.is(place - 1, type) && code.is(code.opener(place), "("));
    if (declared.isEmpty()) {
      return name;
    }
    Code.Method method = code.methodAround(declared.get());
    int position = method.parameters().indexOf(declared.get());
    return code.onlyCall(method)
        .filter(call -> position >= 0 && !method.body().contains(call))
        .map(call -> code.arguments(call + 1))
        .filter(arguments -> position < arguments.size())
        .map(arguments -> code.at(arguments.get(position)))
        .filter(argument -> argument.size() == 1)
        .map(argument -> origin(code, argument.get(0), type))
        .orElse(name);
  }

  /** The places that read a variable, also as a parameter that it is passed to. */
  static List<Integer> uses(Code code, String name) {
    List<Integer> uses = new ArrayList<>();
    for (int place : code.placesOf(name)) {
      if (!isDeclared(code, place)) {
        parameterFor(code, place)
            .ifPresentOrElse(
                parameter -> uses.addAll(uses(code, parameter)), () -> uses.add(place));
      }
    }
    return uses;
  }

  private static Optional<String> parameterFor(Code code, int argument) {
    int open = code.opener(argument);
    if (!code.isCall(open - 1)) {
      return Optional.empty();
    }
    int position = code.arguments(open).indexOf(new Code.Range(argument, argument + 1));
    return code.method(code.at(open - 1))
        .filter(
            method ->
                code.onlyCall(method).isPresent()
                    && !method.body().contains(argument)
                    && position >= 0
                    && position < method.parameters().size())
        .map(method -> code.at(method.parameters().get(position)))
        .filter(parameter -> finalDeclaration(code, parameter).isPresent());
  }

  static boolean isDeclared(Code code, int place) {
    String before = code.at(place - 1);
    boolean generic = before.equals(">") && code.is(place + 1, "=");
    return generic || before.equals("]") || (Tokens.isName(before) && !Tokens.isKeyword(before));
  }

  private static boolean isAssigned(Code code, int place) {
    int before = place - 1;
    int after = place + 1;
    while (code.is(before, "(") && code.is(after, ")")) {
      before--;
      after++;
    }
    return ASSIGNMENTS.contains(code.at(after)) || code.is(before, "++") || code.is(before, "--");
  }
}
