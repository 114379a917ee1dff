package io.rowview.engine.parse;

import java.text.ParseException;
import java.time.ZoneId;
import java.util.Optional;

/**
 * How Spark reads the values of one type of date or time.
 *
 * @param pattern absent for Spark's default, which takes the usual forms of ISO 8601
 * @param isProleptic false for the legacy formatters, which have another calendar and other rules
 */
public record TimeReading(
    Optional<String> pattern, ZoneId zone, boolean isProleptic, Formatter bySpark) {
  /** One of Spark's. */
  @FunctionalInterface
  public interface Formatter {
    long parse(String text) throws ParseException;
  }
}
