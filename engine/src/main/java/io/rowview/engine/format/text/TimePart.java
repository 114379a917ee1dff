package io.rowview.engine.format.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One field of a pattern of dates and times, and the literal text after it. */
record TimePart(Field field, int width, Text suffix) {
  /** The date's fields come first, and the offset's last. */
  enum Field {
    NOTHING,
    YEAR,
    MONTH,
    MONTH_NAME,
    DAY,
    HOUR,
    CLOCK_HOUR,
    HALF_OF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    /** As {@code +01:00}, or {@code Z}. One with seconds is left to Spark. */
    OFFSET,
    /** As {@code +0100}. */
    PLAIN_OFFSET
  }

  private static final int LONGEST_PATTERN = 256;
  private static final Pattern TOKEN = Pattern.compile("([A-Za-z])\\1*|'([^']+)'(?!')|[^']");

  /**
   * Nothing unless all fields are known, and none comes after the last. Every optional section is
   * then printed. Spark has checked the pattern.
   */
  static Optional<List<TimePart>> parse(String pattern, Field last) {
    if (pattern.length() > LONGEST_PATTERN) {
      return Optional.empty();
    }
    List<TimePart> parts = new ArrayList<>(List.of(new TimePart(Field.NOTHING, 0, Text.of(""))));
    Matcher token = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = token.end()) {
      if (!token.region(at, pattern.length()).lookingAt()) {
        return Optional.empty();
      }
      if (token.group(1) != null) {
        Field field = fieldOf(token.group());
        if (field == Field.NOTHING || field.compareTo(last) > 0) {
          return Optional.empty();
        }
        parts.add(new TimePart(field, token.group().length(), Text.of("")));
      } else if (!token.group().equals("[") && !token.group().equals("]")) {
        parts
            .get(parts.size() - 1)
            .suffix
            .put(Objects.requireNonNullElse(token.group(2), token.group()));
      }
    }
    return Optional.of(parts);
  }

  boolean isOfTheClock() {
    return field.compareTo(Field.HOUR) >= 0 && field.compareTo(Field.FRACTION) <= 0;
  }

  /** Whether it is always as many digits, of the hour of the day or of a smaller unit. */
  boolean isFixedDigits() {
    return field == Field.FRACTION || (width == 2 && field != Field.CLOCK_HOUR);
  }

  private static Field fieldOf(String letters) {
    return switch (letters) {
      case "yy", "yyyy" -> Field.YEAR;
      case "M", "MM" -> Field.MONTH;
      case "MMM" -> Field.MONTH_NAME;
      case "d", "dd" -> Field.DAY;
      case "H", "HH" -> Field.HOUR;
      case "h", "hh" -> Field.CLOCK_HOUR;
      case "a" -> Field.HALF_OF_DAY;
      case "m", "mm" -> Field.MINUTE;
      case "s", "ss" -> Field.SECOND;
      case "XXX", "XXXXX" -> Field.OFFSET;
      case "Z", "ZZ", "ZZZ" -> Field.PLAIN_OFFSET;
      default -> letters.matches("S{1,9}") ? Field.FRACTION : Field.NOTHING;
    };
  }
}
