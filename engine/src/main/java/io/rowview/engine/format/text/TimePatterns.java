package io.rowview.engine.format.text;

import java.time.ZoneId;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/**
 * The patterns of a write's dates, timestamps and timestamps without a zone, in the locale en-US.
 */
public record TimePatterns(String date, String timestamp, String local, ZoneId zone) {
  private static final String IN_FIELDS =
      "0123456789+-:ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /** Such a pattern's texts start and end with a field or with a letter. */
  private static final String NO_BLANK_AT_AN_END = "\\p{Alpha}(.*\\p{Alpha}]?)?";

  /** Nothing for another type, or for a pattern that only Spark's formatter knows. */
  Optional<LongText> textOf(DataType type, Quoting quoting) {
    if (type instanceof DateType) {
      return TimeText.ofDays(date).map(text -> quoted(text, date, quoting));
    }
    if (type instanceof TimestampType) {
      return TimeText.ofMicros(timestamp, Optional.of(zone))
          .map(text -> quoted(text, timestamp, quoting));
    }
    return type instanceof TimestampNTZType
        ? TimeText.ofMicros(local, Optional.empty()).map(text -> quoted(text, local, quoting))
        : Optional.empty();
  }

  /** Reading a text straight after the writing of its digits stalls the processor. */
  private static LongText quoted(LongText bare, String pattern, Quoting quoting) {
    return quoting
        .markAround(IN_FIELDS + pattern)
        .filter(unused -> pattern.matches(NO_BLANK_AT_AN_END))
        .map(bare::between)
        .orElseGet(() -> bare.through(quoting));
  }
}
