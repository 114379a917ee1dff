package io.rowview.plan.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tokens with their brackets matched, and the methods that they declare. */
final class Code {
  /** The tokens from one place up to another. */
  record Range(int from, int to) {
    boolean contains(int at) {
      return from <= at && at < to;
    }

    IntStream places() {
      return IntStream.range(from, to);
    }
  }

  /** The place of a method's name, those of its parameters' names, and the inside of its braces. */
  record Method(int name, List<Integer> parameters, Range body) {}

  private static final String BLOCK = "{…}";
  private static final Set<String> VISIBILITIES = Set.of("private", "protected", "public");

  private final List<String> tokens;
  private final int[] partners;

  /** For each token, the innermost opening bracket around it, or -1. */
  private final int[] openers;

  private final Map<String, List<Integer>> places = new HashMap<>();
  private final Map<String, Method> methods = new HashMap<>();

  Code(String source) {
    tokens = Tokens.of(source);
    partners = new int[tokens.size()];
    openers = new int[tokens.size()];
    int open = -1;
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (token.equals(")") || token.equals("]") || token.equals("}")) {
        Unproved.unless(open >= 0, "code that is not Java");
        partners[i] = open;
        partners[open] = i;
        open = openers[open];
      }
      openers[i] = open;
      if (token.equals("(") || token.equals("[") || token.equals("{")) {
        open = i;
      }
      places.computeIfAbsent(token, unused -> new ArrayList<>()).add(i);
    }
    Unproved.unless(open < 0, "code that is not Java");
    VISIBILITIES.forEach(word -> placesOf(word).forEach(this::noteMethod));
  }

  int size() {
    return tokens.size();
  }

  /** Empty outside the code. */
  String at(int place) {
    return place < 0 || place >= tokens.size() ? "" : tokens.get(place);
  }

  boolean is(int place, String token) {
    return at(place).equals(token);
  }

  List<String> at(Range range) {
    return tokens.subList(range.from, range.to);
  }

  int partner(int bracket) {
    return partners[bracket];
  }

  int opener(int place) {
    return openers[place];
  }

  /** Whether the block that one place lies directly in has another place within it. */
  boolean encloses(int place, int other) {
    return opener(place) < other && other <= partner(opener(place));
  }

  List<Integer> placesOf(String token) {
    return places.getOrDefault(token, List.of());
  }

  Optional<Method> method(String name) {
    return Optional.ofNullable(methods.get(name));
  }

  Method methodAround(int place) {
    return methods.values().stream()
        .filter(method -> method.name < place && place < method.body.to)
        .findFirst()
        .orElseThrow(() -> new Unproved("code outside a method"));
  }

  /** The place of a method's name in its only call, if it has just one. */
  Optional<Integer> onlyCall(Method method) {
    List<Integer> named = placesOf(at(method.name));
    return named.size() == 2
        ? named.stream().filter(place -> place != method.name && isCall(place)).findFirst()
        : Optional.empty();
  }

  /**
   * Whether a method of the class itself, declared or inherited, is named here with its arguments.
   */
  boolean isCall(int place) {
    return Tokens.isName(at(place))
        && !Tokens.isKeyword(at(place))
        && is(place + 1, "(")
        && !is(place - 1, ".")
        && !is(place - 1, "new");
  }

  /** A range, and the bodies of the class's own methods that it leads to. */
  List<Range> reachOf(Range start) {
    List<Range> reach = new ArrayList<>(List.of(start));
    for (int i = 0; i < reach.size(); i++) {
      Range caller = reach.get(i);
      methods.forEach(
          (name, method) -> {
            if (!reach.contains(method.body)
                && placesOf(name).stream().anyMatch(caller::contains)) {
              reach.add(method.body);
            }
          });
    }
    return reach;
  }

  String textOf(Range range) {
    return String.join(" ", at(range)) + "\n";
  }

  /** What lies between the commas inside a pair of parentheses. */
  List<Range> arguments(int open) {
    List<Range> arguments = new ArrayList<>();
    int start = open + 1;
    for (int i = start; i <= partner(open); i++) {
      if ((i == partner(open) && i > open + 1) || (is(i, ",") && opener(i) == open)) {
        arguments.add(new Range(start, i));
        start = i + 1;
      }
    }
    return arguments;
  }

  boolean startsStatement(int place) {
    return is(opener(place), "{")
        && (is(place - 1, ";") || is(place - 1, "{") || is(place - 1, "}"));
  }

  /**
   * The word that an opening brace belongs to: {@code for}, {@code do}, {@code else}, a method's
   * name and so on.
   */
  String ownerOf(int brace) {
    return is(brace - 1, ")") ? at(partner(brace - 1) - 1) : at(brace - 1);
  }

  /**
   * Matches tokens from a place on, and returns the place after them, or -1. In the pattern they
   * are separated by spaces, and one that begins with {@code #} stands for the same token wherever
   * it is, and {@link #BLOCK} for any block.
   */
  int match(int from, String pattern, Map<String, String> bound) {
    Map<String, String> found = new HashMap<>(bound);
    int place = from;
    for (String expected : pattern.split(" ", -1)) {
      String token = at(place++);
      if (expected.equals(BLOCK) && token.equals("{")) {
        place = partner(place - 1) + 1;
      } else if (!token.equals(
          expected.startsWith("#") ? found.computeIfAbsent(expected, unused -> token) : expected)) {
        return -1;
      }
    }
    bound.putAll(found);
    return place;
  }

  int match(int from, String pattern) {
    return match(from, pattern, new HashMap<>());
  }

  private void noteMethod(int visibility) {
    int open = visibility;
    while (open < size() && !is(open, "(") && !is(open, ";") && !is(open, "=")) {
      open++;
    }
    boolean inNestedClass = opener(visibility) >= 0 && opener(opener(visibility)) >= 0;
    if (!is(open, "(") || inNestedClass) {
      return;
    }
    int brace = partner(open);
    while (brace < size() && !is(brace, "{")) {
      brace++;
    }
    Unproved.unless(is(brace, "{"), "code that is not Java");
    List<Integer> parameters = arguments(open).stream().map(parameter -> parameter.to - 1).toList();
    Method method = new Method(open - 1, parameters, new Range(brace + 1, partner(brace)));
    Unproved.unless(methods.put(at(open - 1), method) == null, "two methods of one name");
  }
}
