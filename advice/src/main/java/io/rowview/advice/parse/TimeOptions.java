package io.rowview.advice.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.TimeReading;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.util.DateFormatter;
import org.apache.spark.sql.catalyst.util.DateFormatter$;
import org.apache.spark.sql.catalyst.util.DefaultDateFormatter;
import org.apache.spark.sql.catalyst.util.DefaultTimestampFormatter;
import org.apache.spark.sql.catalyst.util.Iso8601DateFormatter;
import org.apache.spark.sql.catalyst.util.Iso8601TimestampFormatter;
import org.apache.spark.sql.catalyst.util.LegacyDateFormats;
import org.apache.spark.sql.catalyst.util.TimestampFormatter;
import org.apache.spark.sql.catalyst.util.TimestampFormatter$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.TimestampType;
import scala.Enumeration;
import scala.Option;

/** The options for dates and times, which CSV and JSON have alike. */
record TimeOptions(
    Option<String> date,
    Option<String> timestamp,
    Option<String> local,
    ZoneId zone,
    Locale locale) {
  private static final Enumeration.Value LEGACY_FORMAT = LegacyDateFormats.FAST_DATE_FORMAT();
  private static final Set<Class<?>> PROLEPTIC =
      Set.of(
          DefaultDateFormatter.class,
          Iso8601DateFormatter.class,
          DefaultTimestampFormatter.class,
          Iso8601TimestampFormatter.class);

  /** Spark makes a formatter for its first value, and a bad pattern then makes a corrupt record. */
  Optional<Refusal> refusalOf(Shape row) {
    if (!locale.equals(Locale.US) && row.has(node -> node.type() instanceof DecimalType)) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "locale");
    }
    return ValueSettings.TIMES.stream()
        .filter(type -> row.has(node -> node.type().equals(type)) && hasBadPattern(type))
        .findFirst()
        .map(type -> new Refusal(Reason.UNSUPPORTED_SETTING, "the pattern of " + type.typeName()));
  }

  /** With the formatter that Spark's parsers make for this type. */
  TimeReading readingOf(DataType type) {
    if (type instanceof DateType) {
      DateFormatter dates = DateFormatter$.MODULE$.apply(date, locale, LEGACY_FORMAT, true);
      return reading(date, dates, dates::parse);
    } else if (type instanceof TimestampType) {
      TimestampFormatter times =
          TimestampFormatter$.MODULE$.apply(timestamp, zone, locale, LEGACY_FORMAT, true);
      return reading(timestamp, times, times::parse);
    }
    TimestampFormatter times =
        TimestampFormatter$.MODULE$.apply(local, zone, LEGACY_FORMAT, true, true);
    return reading(local, times, text -> times.parseWithoutTimeZone(text, false));
  }

  private boolean hasBadPattern(DataType type) {
    try {
      readingOf(type);
      return false;
    } catch (RuntimeException badPattern) {
      return true;
    }
  }

  private TimeReading reading(
      Option<String> pattern, Object formatter, TimeReading.Formatter bySpark) {
    return new TimeReading(
        pattern.isDefined() ? Optional.of(pattern.get()) : Optional.empty(),
        zone,
        PROLEPTIC.contains(formatter.getClass()),
        bySpark);
  }
}
