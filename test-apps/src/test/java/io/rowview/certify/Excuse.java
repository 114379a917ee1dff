package io.rowview.certify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Displaced code that need not be a target. The head of {@code excuses.txt} gives the form.
 *
 * @param method empty for all those of the classes
 * @param byChance whether a recording may well not need it
 */
record Excuse(String classes, Pattern classPattern, String method, boolean byChance) {
  static List<Excuse> readAll() throws IOException {
    try (InputStream file = Excuse.class.getResourceAsStream("excuses.txt")) {
      return parse(new String(file.readAllBytes(), UTF_8));
    }
  }

  static List<Excuse> parse(String text) {
    List<Excuse> excuses = new ArrayList<>();
    boolean hasReason = false;
    for (String line : text.lines().toList()) {
      if (line.isBlank() || line.startsWith("#")) {
        hasReason = !line.isBlank();
        continue;
      }
      if (!hasReason) {
        throw new IllegalArgumentException("no reason is given for " + line);
      }
      boolean byChance = line.startsWith("? ");
      List<String> words = List.of(line.substring(byChance ? 2 : 0).split(" ", -1));
      String classes = words.get(0);
      Pattern pattern = Pattern.compile(Pattern.quote(classes).replace("*", "\\E.*\\Q"));
      for (String method : words.size() == 1 ? List.of("") : words.subList(1, words.size())) {
        excuses.add(new Excuse(classes, pattern, method, byChance));
      }
    }
    return excuses;
  }

  boolean covers(Displaced code) {
    return (method.isEmpty() || method.equals(code.method()))
        && classPattern.matcher(code.className()).matches();
  }

  @Override
  public String toString() {
    return (classes + " " + method).strip();
  }
}
