package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;

/** Reads the values of one type of date or time. Spark's formatter reads those of rare forms. */
final class TimeParser {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int NANO_DIGITS = 9;
  private static final int NO_OFFSET = Integer.MIN_VALUE;

  /** The formatter's exception is costly, and Spark's parser then raises it again. */
  private static final int UNASKED_AFTER_A_FAILURE = 32;

  /** The bytes of {@code 0000-00-} and {@code 00:00:00}, and the most by which each may differ. */
  private static final long DATE_ZEROS = 0x2D30302D30303030L;

  private static final long DATE_SLACK = 0x0009090009090909L;
  private static final long TIME_ZEROS = 0x30303A30303A3030L;
  private static final long TIME_SLACK = 0x0909000909000909L;

  private final TimeStep[] steps;
  private final boolean isDate;
  private final boolean isLocal;
  private final boolean hasPattern;
  private final ZoneRules zone;
  private final int fixedOffset;
  private final TimeReading.Formatter bySpark;
  private final LongConsumer valueFallbacks;

  private byte[] bytes = {};
  private int at;
  private int limit;
  private int year;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private int micros;
  private int offset;
  private int unasked;

  TimeParser(DataType type, TimeReading reading, LongConsumer valueFallbacks) {
    isDate = type instanceof DateType;
    isLocal = !(type instanceof TimestampType);
    hasPattern = reading.pattern().isPresent();
    zone = reading.zone().getRules();
    fixedOffset =
        zone.isFixedOffset() ? zone.getOffset(Instant.EPOCH).getTotalSeconds() : NO_OFFSET;
    bySpark = reading.bySpark();
    this.valueFallbacks = valueFallbacks;
    steps = stepsOf(type, reading).orElse(List.of()).toArray(new TimeStep[0]);
  }

  /** Nothing where Spark's formatter has to read each value. */
  static Optional<List<TimeStep>> stepsOf(DataType type, TimeReading reading) {
    List<TimeStep> usual =
        type instanceof DateType ? TimeStep.DEFAULT_DATE : TimeStep.DEFAULT_TIMESTAMP;
    return reading.isProleptic()
        ? reading.pattern().map(TimeStep::of).orElse(Optional.of(usual))
        : Optional.empty();
  }

  boolean add(byte[] text, int from, int to, Column column) {
    if (steps.length == 0) {
      return addBySpark(text, from, to, column);
    }
    return addBySteps(text, from, to, column)
        || (!hasPattern && addRareForm(text, from, to, column));
  }

  /** Spark's default also takes forms such as {@code 1996-03}, or a time with a zone's name. */
  private boolean addRareForm(byte[] text, int from, int to, Column column) {
    if (unasked > 0) {
      unasked--;
      return false;
    }
    boolean added = addBySpark(text, from, to, column);
    unasked = added ? 0 : UNASKED_AFTER_A_FAILURE;
    return added;
  }

  private boolean addBySteps(byte[] text, int from, int to, Column column) {
    bytes = text;
    at = from;
    limit = to;
    hour = minute = second = micros = 0;
    offset = NO_OFFSET;
    for (TimeStep step : steps) {
      if (at == to && step.part() == TimeStep.Part.END) {
        break;
      } else if (!take(step)) {
        return false;
      }
    }
    if (at != to || !isValid()) {
      return false;
    }
    long days = LocalDate.of(year, month, day).toEpochDay();
    Appends.addLong(column, isDate ? days : secondsOf(days) * MICROS_PER_SECOND + micros);
    return true;
  }

  private boolean addBySpark(byte[] text, int from, int to, Column column) {
    try {
      Appends.addLong(column, bySpark.parse(new String(text, from, to - from, UTF_8)));
      valueFallbacks.accept(1);
      return true;
    } catch (Exception unreadable) {
      return false;
    }
  }

  private boolean isValid() {
    return year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)))
        && hour < 24
        && minute < 60
        && second < 60
        && (offset == NO_OFFSET || !isLocal);
  }

  /** In a gap or an overlap, Spark and these rules both take the offset from before the change. */
  private long secondsOf(long days) {
    long local = days * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    int known = isLocal ? 0 : offset == NO_OFFSET ? fixedOffset : offset;
    return local
        - (known == NO_OFFSET
            ? zone.getOffset(LocalDateTime.of(year, month, day, hour, minute, second))
                .getTotalSeconds()
            : known);
  }

  private boolean take(TimeStep step) {
    return switch (step.part()) {
      case ISO_DATE -> takeIsoDate();
      case ISO_TIME -> takeIsoTime(step.argument());
      case YEAR -> (year = number(4, 4)) >= 0;
      case MONTH -> (month = number(step.argument(), 2)) >= 0;
      case DAY -> (day = number(step.argument(), 2)) >= 0;
      case HOUR -> (hour = number(step.argument(), 2)) >= 0;
      case MINUTE -> (minute = number(2, 2)) >= 0;
      case SECOND -> (second = number(2, 2)) >= 0;
      case FRACTION -> takeFraction(step.argument());
      case OPTIONAL_FRACTION -> !takeLiteral('.') || takeFraction(step.argument());
      case OFFSET_WITH_COLON, OFFSET_WITHOUT_COLON, SIGNED_OFFSET, ANY_OFFSET ->
          takeOffset(step.part());
      case LITERAL -> takeLiteral(step.argument());
      case T_OR_SPACE -> takeLiteral('T') || takeLiteral(' ');
      case END -> true;
    };
  }

  private boolean takeIsoDate() {
    if (limit - at < Long.BYTES) {
      return false;
    }
    long digits = RawArrays.getLong(bytes, at) ^ DATE_ZEROS;
    year = pairAt(digits, 0) * 100 + pairAt(digits, 2);
    month = pairAt(digits, 5);
    at += Long.BYTES;
    day = number(2, 2);
    return isWithin(digits, DATE_SLACK);
  }

  /** A time of the least length must end the text. */
  private boolean takeIsoTime(int leastLength) {
    int length = Math.min(Long.BYTES, limit - at);
    long inTime = length == Long.BYTES ? -1 : ~(-1L << (Byte.SIZE * length));
    long digits = (ByteWords.at(bytes, at) ^ TIME_ZEROS) & inTime;
    hour = pairAt(digits, 0);
    minute = pairAt(digits, 3);
    second = pairAt(digits, 6);
    at += length;
    return (length == Long.BYTES || length == leastLength) && isWithin(digits, TIME_SLACK);
  }

  private static int pairAt(long digits, int place) {
    return (int) ((digits * 10 + (digits >>> Byte.SIZE)) >>> (Byte.SIZE * place)) & 0xFF;
  }

  private static boolean isWithin(long digits, long slack) {
    return ((digits | (slack - digits)) & ByteWords.MARKS) == 0;
  }

  private boolean takeLiteral(int expected) {
    boolean found = at < limit && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  private boolean takeFraction(int mostDigits) {
    int from = at;
    int value = number(1, mostDigits);
    micros = (int) (value * Numeral.powerOfTen(NANO_DIGITS - (at - from)) / 1000);
    return value >= 0;
  }

  private boolean takeOffset(TimeStep.Part form) {
    if (form != TimeStep.Part.SIGNED_OFFSET && takeLiteral('Z')) {
      offset = 0;
      return true;
    }
    int sign = takeLiteral('+') ? 1 : takeLiteral('-') ? -1 : 0;
    int hours = number(2, 2);
    boolean any = form == TimeStep.Part.ANY_OFFSET;
    boolean colon = takeLiteral(':');
    int minutes = any && !colon && at == limit ? 0 : number(2, 2);
    offset = sign * (hours * 3600 + minutes * 60);
    return sign != 0
        && (any || colon == (form == TimeStep.Part.OFFSET_WITH_COLON))
        && hours >= 0
        && hours < 18
        && minutes >= 0
        && minutes < 60;
  }

  /** Negative if there are too few digits. */
  private int number(int fewestDigits, int mostDigits) {
    int from = at;
    int end = Math.min(limit, from + mostDigits);
    int value = 0;
    int next = from;
    for (; next < end && bytes[next] >= '0' && bytes[next] <= '9'; next++) {
      value = 10 * value + bytes[next] - '0';
    }
    at = next;
    return next - from < fewestDigits ? -1 : value;
  }
}
