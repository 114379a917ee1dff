package io.rowview.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.Utf8;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The strings of one column of CSV: trimmed, and quoted where Spark's writer would quote them. */
final class CsvQuoting implements Quoting {
  private static final String IN_NUMBERS_AND_BOOLEANS = "0123456789-.Etruefalse";

  private final CsvSettings settings;
  private final boolean firstColumn;
  private final UnaryOperator<String> stock;
  private final byte[] delimiter;
  private final Text lineFeed;
  private final Text empty;
  private final Text untrimmed = new Text(RowSlots.LONGEST);
  private final boolean[] triggers = new boolean[1 << Byte.SIZE];
  private final boolean hasPrintableSeparator;

  /** The function gives the cell that Spark's writer makes of a string in this column. */
  CsvQuoting(CsvSettings settings, boolean firstColumn, UnaryOperator<String> stock) {
    this.settings = settings;
    this.firstColumn = firstColumn;
    this.stock = stock;
    this.delimiter = settings.delimiter().getBytes(UTF_8);
    // Within a value, a separator of two characters replaces each line feed.
    this.lineFeed =
        Text.of(settings.lineSeparator().length() > 1 ? settings.lineSeparator() : "\n");
    this.empty = Text.of(stock.apply(""));
    this.hasPrintableSeparator = settings.lineSeparator().chars().anyMatch(each -> each >= ' ');
    ("\r\n" + settings.lineSeparator()).chars().forEach(each -> triggers[each] = true);
    triggers[settings.quote()] |= settings.quotesQuotes();
  }

  boolean mayQuoteNumbers() {
    return settings.quotesAll() || IN_NUMBERS_AND_BOOLEANS.chars().anyMatch(this::isSpecial);
  }

  @Override
  public Optional<String> markAround(String characters) {
    return characters.chars().anyMatch(each -> isSpecial(each) || each == settings.escape())
        ? Optional.empty()
        : Optional.of(settings.quotesAll() ? String.valueOf(settings.quote()) : "");
  }

  private boolean isSpecial(int character) {
    return character < ' '
        || character > '~'
        || triggers[character]
        || character == delimiter[0]
        || character == settings.quote()
        || character == settings.comment();
  }

  @Override
  public void put(byte[] bytes, int start, int to, Text out) {
    out.reserve(to - start);
    int from = start;
    while (settings.trimsStart() && from < to && isBlank(bytes[from])) {
      from++;
    }
    if (from == to) {
      out.put(empty);
      return;
    }
    boolean plain =
        !hasPrintableSeparator
            && Utf8.isPlain(bytes, from, to, delimiter[0], (byte) settings.quote());
    if (!plain && !Utf8.isValid(bytes, from, to)) {
      putDecoded(bytes, start, to, out);
      return;
    }
    boolean quoted =
        settings.quotesAll()
            || bytes[from] == settings.quote()
            || (firstColumn && bytes[start] == settings.comment())
            || (!plain && hasTrigger(bytes, from, to));
    boolean trims = settings.trimsEnd() && isBlank(bytes[to - 1]);
    if (trims) {
      // Spark's writer trims what it has escaped.
      untrimmed.size = 0;
      putContent(quoted, bytes, from, to, untrimmed);
      while (untrimmed.size > 0 && isBlank(untrimmed.bytes[untrimmed.size - 1])) {
        untrimmed.size--;
      }
      if (untrimmed.size == 0) {
        out.put(stock.apply(new String(bytes, start, to - start, UTF_8)));
        return;
      }
    }
    if (quoted) {
      out.put(settings.quote());
    }
    if (trims) {
      out.put(untrimmed);
    } else {
      putContent(quoted, bytes, from, to, out);
    }
    if (quoted) {
      out.put(settings.quote());
    }
  }

  private void putContent(boolean quoted, byte[] bytes, int from, int to, Text out) {
    if (quoted
        && !Utf8.isPlain(bytes, from, to, (byte) settings.quote(), (byte) settings.escape())) {
      putEscaped(bytes, from, to, out);
    } else {
      out.put(bytes, from, to - from);
    }
  }

  private boolean hasTrigger(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      int end = at + delimiter.length;
      if (triggers[bytes[at] & 0xFF]
          || (bytes[at] == delimiter[0]
              && end <= to
              && Arrays.equals(bytes, at, end, delimiter, 0, delimiter.length))) {
        return true;
      }
    }
    return false;
  }

  private void putEscaped(byte[] bytes, int from, int to, Text out) {
    int copied = from;
    for (int at = from; at < to; at++) {
      byte next = bytes[at];
      if (next == '\n') {
        out.put(bytes, copied, at - copied);
        out.put(lineFeed);
        copied = at + 1;
      } else if (next == settings.quote()
          || (next == settings.escape() && settings.escapeOfEscape() != 0)) {
        out.put(bytes, copied, at - copied);
        out.put(next == settings.quote() ? settings.escape() : settings.escapeOfEscape());
        copied = at;
      }
    }
    out.put(bytes, copied, to - copied);
  }

  private static boolean isBlank(byte each) {
    return (each & 0xFF) <= ' ';
  }
}
