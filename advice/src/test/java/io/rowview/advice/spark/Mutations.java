package io.rowview.advice.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Small random changes to generated code, of the kinds that another Spark or a plugin's operator
 * might make.
 */
final class Mutations {
  private static final Pattern NAME =
      Pattern.compile("\\b([a-z]+_[a-zA-Z]+_)\\d+(_\\d+)?(\\[\\d+])?");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d+");
  private static final List<List<String>> SWAPS =
      List.of(
          List.of(" + ", " - "),
          List.of(" < ", " <= "),
          List.of("==", "!="),
          List.of("(!", "("),
          List.of("true", "false"),
          List.of("false", "true"),
          List.of("continue", "break"),
          List.of(".copy()", ""),
          List.of("getLong", "getInt"),
          List.of("return;", ""));
  private static final List<String> INSERTIONS =
      List.of(
          "continue;",
          "break;",
          "return;",
          "if (partitionIndex == 0) continue;",
          "currentRows.clear();");

  private Mutations() {}

  static String of(String source, Random random) {
    List<String> lines =
        new ArrayList<>(
            source
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .toList());
    int first =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains("void init("))
            .findFirst()
            .orElseThrow();
    int at = random.nextInt(first + 1, lines.size());
    String line = lines.get(at);
    switch (random.nextInt(8)) {
      case 0 -> lines.remove(at);
      case 1 -> lines.add(random.nextInt(first + 1, lines.size()), line);
      case 2 -> Collections.swap(lines, at, at - 1);
      case 3 -> lines.add(at, INSERTIONS.get(random.nextInt(INSERTIONS.size())));
      case 4 ->
          lines.set(
              at,
              replaceOne(
                  line,
                  NUMBER,
                  random,
                  number -> String.valueOf(Math.abs(Long.parseLong(number.group()) - 1))));
      case 5 -> {
        List<List<String>> fitting =
            SWAPS.stream().filter(swap -> line.contains(swap.get(0))).toList();
        fitting.stream()
            .skip(random.nextInt(Math.max(1, fitting.size())))
            .findFirst()
            .ifPresent(swap -> lines.set(at, line.replace(swap.get(0), swap.get(1))));
      }
      // A slot stays in its array: a row writer that is read as a vector would read any memory.
      default ->
          lines.set(
              at,
              replaceOne(
                  line,
                  NAME,
                  random,
                  name -> {
                    List<String> alike =
                        NAME.matcher(source)
                            .results()
                            .map(MatchResult::group)
                            .filter(
                                other ->
                                    other.startsWith(
                                        name.group(3) == null
                                            ? name.group(1)
                                            : name.group().split("\\[", -1)[0]))
                            .distinct()
                            .toList();
                    return alike.get(random.nextInt(alike.size()));
                  }));
    }
    return String.join("\n", lines);
  }

  private static String replaceOne(
      String line, Pattern pattern, Random random, Function<MatchResult, String> replacement) {
    List<MatchResult> found = pattern.matcher(line).results().toList();
    if (found.isEmpty()) {
      return line;
    }
    MatchResult one = found.get(random.nextInt(found.size()));
    return line.substring(0, one.start()) + replacement.apply(one) + line.substring(one.end());
  }
}
