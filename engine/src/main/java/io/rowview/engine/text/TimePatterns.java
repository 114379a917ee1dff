package io.rowview.engine.text;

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
  /** Nothing for another type, or for a pattern that only Spark's formatter knows. */
  Optional<LongText> textOf(DataType type) {
    if (type instanceof DateType) {
      return TimeText.ofDays(date);
    }
    if (type instanceof TimestampType) {
      return TimeText.ofMicros(timestamp, Optional.of(zone));
    }
    return type instanceof TimestampNTZType
        ? TimeText.ofMicros(local, Optional.empty())
        : Optional.empty();
  }
}
