package io.rowview.engine.format.text;

import io.rowview.engine.column.RawArrays;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Dates and timestamps of the years 1 to 9999, as the JDK's formatter prints them. */
final class TimeText {

  private static final int MICROS_DIGITS = 6;
  private static final int SECOND_MICROS = 1_000_000;
  private static final int DAY_SECONDS = 86_400;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private static final Text[] MONTHS = names("MMM", 12, month -> LocalDate.of(1, month + 1, 1));
  private static final Text[] HALVES = names("a", 2, half -> LocalTime.of(12 * half, 0));

  private final TimePart[] parts;
  private long lastDay;
  private LocalDate date = LocalDate.EPOCH;

  /**
   * The last text, which serves its whole day and offset once the digits of the clock are replaced.
   */
  private final Text last = Text.of("");

  private final boolean clockHasFixedPlaces;
  private final int[] places;
  private final int[] clockParts;
  private int lastOffset;

  private TimeText(List<TimePart> parts) {
    this.parts = parts.toArray(TimePart[]::new);
    this.places = new int[parts.size()];
    this.clockParts =
        IntStream.range(0, parts.size()).filter(i -> parts.get(i).isOfTheClock()).toArray();
    this.clockHasFixedPlaces =
        parts.stream().filter(TimePart::isOfTheClock).allMatch(TimePart::isFixedDigits);
  }

  static Optional<LongText> ofDays(String pattern) {
    return TimePart.parse(pattern, TimePart.Field.DAY)
        .map(TimeText::new)
        .map(text -> (days, out) -> text.tryPut(days, 0, 0, 0, out));
  }

  static Optional<LongText> ofMicros(String pattern, Optional<ZoneId> zone) {
    ZoneRules rules = zone.orElse(ZoneOffset.UTC).getRules();
    return TimePart.parse(
            pattern, zone.isPresent() ? TimePart.Field.PLAIN_OFFSET : TimePart.Field.FRACTION)
        .map(TimeText::new)
        .map(text -> (micros, out) -> text.tryPutInstant(micros, rules, out));
  }

  /** Before standard time, zones had offsets with seconds. */
  private boolean tryPutInstant(long micros, ZoneRules rules, Text out) {
    long seconds = Math.floorDiv(micros, SECOND_MICROS);
    int offset = rules.getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
    long day = Math.floorDiv(seconds + offset, DAY_SECONDS);
    return offset % 60 == 0
        && tryPut(
            day,
            (int) (seconds + offset - day * DAY_SECONDS),
            (int) (micros - seconds * SECOND_MICROS),
            offset / 60,
            out);
  }

  private boolean tryPut(long day, int second, int micro, int offsetMinutes, Text out) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    if (day == lastDay && offsetMinutes == lastOffset && last.size > 0 && clockHasFixedPlaces) {
      int start = out.size;
      out.put(last);
      setClock(second, micro, out.bytes, start);
      return true;
    }
    date = day == lastDay ? date : LocalDate.ofEpochDay(day);
    lastDay = day;
    lastOffset = offsetMinutes;
    last.size = 0;
    render(second, micro, offsetMinutes, last);
    out.put(last);
    return true;
  }

  private void setClock(int second, int micro, byte[] bytes, int start) {
    for (int i : clockParts) {
      int at = start + places[i];
      switch (parts[i].field()) {
        case HOUR -> RawArrays.putShort(bytes, at, twoDigits(second / 3600));
        case MINUTE -> RawArrays.putShort(bytes, at, twoDigits(second / 60 % 60));
        case SECOND -> RawArrays.putShort(bytes, at, twoDigits(second % 60));
        default -> {
          long digits = Digits.padded(micro, MICROS_DIGITS);
          for (int digit = 0; digit < Math.min(MICROS_DIGITS, parts[i].width()); digit++) {
            bytes[at + digit] = (byte) (digits >>> (Byte.SIZE * digit));
          }
        }
      }
    }
  }

  private void render(int second, int micro, int offsetMinutes, Text out) {
    for (int i = 0; i < parts.length; i++) {
      TimePart part = parts[i];
      places[i] = out.size;
      int width = part.width();
      switch (part.field()) {
        case NOTHING -> {}
        case YEAR -> {
          if (width > 2) {
            putTwo(date.getYear() / 100, 2, out);
          }
          putTwo(date.getYear() % 100, 2, out);
        }
        case MONTH -> putTwo(date.getMonthValue(), width, out);
        case MONTH_NAME -> out.put(MONTHS[date.getMonthValue() - 1]);
        case DAY -> putTwo(date.getDayOfMonth(), width, out);
        case HOUR -> putTwo(second / 3600, width, out);
        case CLOCK_HOUR -> putTwo((second / 3600 + 11) % 12 + 1, width, out);
        case HALF_OF_DAY -> out.put(HALVES[second / (DAY_SECONDS / 2)]);
        case MINUTE -> putTwo(second / 60 % 60, width, out);
        case SECOND -> putTwo(second % 60, width, out);
        case FRACTION -> putFraction(micro, width, out);
        case OFFSET, PLAIN_OFFSET ->
            putOffset(offsetMinutes, part.field() == TimePart.Field.OFFSET, out);
      }
      Text suffix = part.suffix();
      if (suffix.size <= Long.BYTES) {
        out.putWord(RawArrays.getLong(suffix.bytes, 0), suffix.size);
      } else {
        out.put(suffix);
      }
    }
  }

  private static void putTwo(int value, int leastWidth, Text out) {
    if (value < 10 && leastWidth == 1) {
      out.putWord('0' + value, 1);
    } else {
      out.putWord(twoDigits(value), 2);
    }
  }

  private static short twoDigits(int value) {
    return (short) (('0' + value / 10) | ('0' + value % 10) << Byte.SIZE);
  }

  private static void putFraction(int micro, int width, Text out) {
    Digits.putPadded(micro, MICROS_DIGITS, out);
    if (width > MICROS_DIGITS) {
      Digits.putPadded(0, width - MICROS_DIGITS, out);
    } else {
      out.size -= MICROS_DIGITS - width;
    }
  }

  private static void putOffset(int minutes, boolean iso, Text out) {
    if (iso && minutes == 0) {
      out.put('Z');
      return;
    }
    out.put(minutes < 0 ? '-' : '+');
    putTwo(Math.abs(minutes) / 60, 2, out);
    if (iso) {
      out.put(':');
    }
    putTwo(Math.abs(minutes) % 60, 2, out);
  }

  private static Text[] names(String pattern, int count, IntFunction<TemporalAccessor> sample) {
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
    return IntStream.range(0, count)
        .mapToObj(sample)
        .map(formatter::format)
        .map(Text::of)
        .toArray(Text[]::new);
  }
}
