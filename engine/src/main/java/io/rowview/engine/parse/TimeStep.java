package io.rowview.engine.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One part of the text of a date or a time.
 *
 * @param argument a literal's character, the most digits of a fraction, or the least length of a
 *     number or of an ISO time
 */
record TimeStep(Part part, int argument) {
  /** The numbers come first. An offset is a sign with hours and minutes, or else {@code Z}. */
  enum Part {
    ISO_DATE,
    ISO_TIME,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    OPTIONAL_FRACTION,
    OFFSET_WITH_COLON,
    OFFSET_WITHOUT_COLON,
    SIGNED_OFFSET,
    ANY_OFFSET,
    LITERAL,
    T_OR_SPACE,
    /** The text may end here. */
    END
  }

  static final List<TimeStep> DEFAULT_DATE = List.of(of(Part.ISO_DATE));

  static final List<TimeStep> DEFAULT_TIMESTAMP =
      List.of(
          of(Part.ISO_DATE),
          of(Part.END),
          of(Part.T_OR_SPACE),
          new TimeStep(Part.ISO_TIME, "HH:mm".length()),
          new TimeStep(Part.OPTIONAL_FRACTION, 9),
          of(Part.END),
          of(Part.ANY_OFFSET));

  private static final String ISO_DATE = "yyyy-MM-dd";
  private static final String ISO_TIME = "HH:mm:ss";
  private static final Pattern TOKEN =
      Pattern.compile(
          ISO_DATE + "(?!d)|" + ISO_TIME + "(?!s)|'[^']+'|\\[\\.S+]|\\[XXX]|([A-Za-z])\\1*|.",
          Pattern.DOTALL);
  private static final Pattern LITERAL = Pattern.compile("[ ,./:_|-]|'[A-Za-z ,./:_|-]+'");

  /**
   * By the first letters of its fields, a pattern has a whole date, and then the start of a time.
   */
  private static final Pattern FIELDS =
      Pattern.compile("(yMd|ydM|Mdy|Myd|dMy|dyM)(H(m(sS?)?)?)?[XZ]?");

  /** Nothing for a pattern that has anything but numbers, an offset and plain literals. */
  static Optional<List<TimeStep>> of(String pattern) {
    List<TimeStep> steps = new ArrayList<>();
    StringBuilder fields = new StringBuilder();
    for (Matcher tokens = TOKEN.matcher(pattern); tokens.find(); ) {
      String token = tokens.group();
      if (LITERAL.matcher(token).matches()) {
        token.replace("'", "").chars().forEach(each -> steps.add(new TimeStep(Part.LITERAL, each)));
      } else {
        List<TimeStep> field = ofField(token);
        if (field.isEmpty()) {
          return Optional.empty();
        }
        steps.addAll(field);
        fields.append(token.replaceAll("[^A-Za-z]", "").replaceAll("(.)\\1+", "$1"));
      }
    }
    return FIELDS.matcher(fields).matches() && !pattern.contains("''") && isUnambiguous(steps)
        ? Optional.of(steps)
        : Optional.empty();
  }

  private static List<TimeStep> ofField(String token) {
    int length = token.length();
    if (token.matches("S{1,9}|\\[\\.S{1,9}]")) {
      return List.of(
          token.startsWith("S")
              ? new TimeStep(Part.FRACTION, length)
              : new TimeStep(Part.OPTIONAL_FRACTION, length - "[.]".length()));
    }
    return switch (token) {
      case ISO_DATE -> DEFAULT_DATE;
      case ISO_TIME -> List.of(new TimeStep(Part.ISO_TIME, length));
      case "yyyy" -> List.of(new TimeStep(Part.YEAR, length));
      case "M", "MM" -> List.of(new TimeStep(Part.MONTH, length));
      case "d", "dd" -> List.of(new TimeStep(Part.DAY, length));
      case "H", "HH" -> List.of(new TimeStep(Part.HOUR, length));
      case "mm" -> List.of(new TimeStep(Part.MINUTE, length));
      case "ss" -> List.of(new TimeStep(Part.SECOND, length));
      case "XXX" -> List.of(of(Part.OFFSET_WITH_COLON));
      case "[XXX]" -> List.of(of(Part.END), of(Part.OFFSET_WITH_COLON));
      case "XX" -> List.of(of(Part.OFFSET_WITHOUT_COLON));
      case "Z" -> List.of(of(Part.SIGNED_OFFSET));
      default -> List.of();
    };
  }

  /**
   * The JDK reads on for as long as it can. So a number of varying length must stand apart from any
   * other, and no literal may follow an offset or an optional part.
   */
  private static boolean isUnambiguous(List<TimeStep> steps) {
    for (int i = 1; i < steps.size(); i++) {
      TimeStep before = steps.get(i - 1);
      TimeStep after = steps.get(i);
      boolean touch = before.isNumber() && after.isNumber();
      boolean mustEnd = !before.isNumber() && before.part != Part.LITERAL;
      if ((touch && (before.varies() || after.varies()))
          || (mustEnd && after.part == Part.LITERAL)) {
        return false;
      }
    }
    return true;
  }

  private boolean isNumber() {
    return part.compareTo(Part.FRACTION) <= 0;
  }

  private boolean varies() {
    return part == Part.FRACTION || argument == 1;
  }

  private static TimeStep of(Part part) {
    return new TimeStep(part, 0);
  }
}
