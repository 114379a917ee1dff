package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses records of CSV that have exactly the expected number of fields. */
public final class CsvRecords implements RecordParser {
  public static final String PLAIN_LINE = "0";

  private static final byte NO_RECORD = -1;
  private static final long TRUE = 0x65757274L;
  private static final long FALSE = 0x65736C6166L;
  private static final double[] SPECIAL_VALUES = {
    Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY
  };

  private final CsvTokenizer tokenizer;
  private final int fieldCount;
  private final int[] fields;
  private final int[] skipped;
  private final ValueParser[] values;
  private final Spelling nullValue;
  private final @Nullable Spelling empty;
  private final Spelling[] specials;
  private final Numeral number = new Numeral();
  private byte[] unescaped = {};
  private byte lastForm = NO_RECORD;

  /**
   * Which of a record's fields are read.
   *
   * @param fields for each column, its field
   * @param skipsOthers whether Spark's tokenizer has been told that it need not keep the others
   */
  public record Layout(int fieldCount, List<Integer> fields, boolean skipsOthers) {}

  public CsvRecords(
      CsvSyntax syntax, CsvWords words, Layout layout, Shape row, ValueSettings settings) {
    this(new CsvTokenizer(syntax, CsvTokenizer.LineEnd.NONE), words, layout, row, settings);
  }

  CsvRecords(
      CsvTokenizer tokenizer, CsvWords words, Layout layout, Shape row, ValueSettings settings) {
    this.tokenizer = tokenizer;
    fieldCount = layout.fieldCount();
    fields = layout.fields().stream().mapToInt(Integer::intValue).toArray();
    Set<Integer> read = Set.copyOf(layout.fields());
    skipped =
        IntStream.range(0, layout.skipsOthers() ? fieldCount : 0)
            .filter(field -> !read.contains(field))
            .toArray();
    values =
        row.children().stream()
            .map(shape -> new ValueParser(shape, settings))
            .toArray(ValueParser[]::new);
    nullValue = Spelling.of(words.nullValue());
    empty = words.empty().map(Spelling::of).orElse(null);
    specials =
        Stream.of(words.nan(), words.negativeInfinity(), words.positiveInfinity())
            .map(Spelling::of)
            .toArray(Spelling[]::new);
  }

  @Override
  public int parse(byte[] bytes, int from, int to, Column[] columns) {
    if (tokenizer.split(bytes, from, to) != to
        || tokenizer.count != fieldCount
        || (empty != null && tokenizer.endsInSkippedBlanks)) {
      return ODD;
    }
    for (int field : skipped) {
      if (tokenizer.forms[field] != CsvTokenizer.PLAIN
          && !tokenizer.isSkippedAlike(bytes, field, to)) {
        return ODD;
      }
    }
    for (int i = 0; i < fields.length; i++) {
      if (!addField(bytes, fields[i], values[i], columns[i])) {
        return ODD;
      }
    }
    lastForm = tokenizer.forms[fieldCount - 1];
    return fields.length;
  }

  /**
   * A line that leaves Spark's tokenizer as the last clean record would have; nothing if there has
   * been none since the last call. The tokenizer treats its first line in a way of its own, and
   * remembers whether a line has ended in a closing quote.
   */
  public Optional<String> takeStandInLine() {
    byte form = lastForm;
    lastForm = NO_RECORD;
    char quote = tokenizer.syntax.quote();
    return form == NO_RECORD
        ? Optional.empty()
        : Optional.of(form == CsvTokenizer.PLAIN ? PLAIN_LINE : quote + PLAIN_LINE + quote);
  }

  private boolean addField(byte[] record, int field, ValueParser value, Column column) {
    byte[] bytes = record;
    int from = tokenizer.starts[field];
    int to = tokenizer.ends[field];
    byte form = tokenizer.forms[field];
    if (form == CsvTokenizer.ESCAPED) {
      bytes = unescaped = RawArrays.atLeast(unescaped, to - from);
      from = 0;
      to = tokenizer.unescape(record, field, bytes);
    } else if (from == to) {
      if (form == CsvTokenizer.PLAIN || empty == null) {
        Appends.addNull(column);
        return true;
      }
      bytes = empty.bytes;
      from = 0;
      to = bytes.length;
    }
    if (nullValue.is(bytes, from, to)) {
      Appends.addNull(column);
      return true;
    }
    switch (value.type) {
      case STRING -> {
        Appends.addBytes(column, bytes, from, to);
        return true;
      }
      case TIME -> {
        return value.addTime(bytes, from, to, column);
      }
      case BOOLEAN -> {
        return addBoolean(bytes, from, to, column);
      }
      case FLOAT, DOUBLE -> {
        if (addSpecial(bytes, from, to, value, column)) {
          return true;
        }
      }
      default -> {}
    }
    return number.scan(bytes, from, to) == to && value.addNumber(number, bytes, to, column);
  }

  private static boolean addBoolean(byte[] bytes, int from, int to, Column column) {
    int length = Math.min(to - from, Long.BYTES - 1);
    long inValue = ~(-1L << (Byte.SIZE * length));
    long lowerCase = (ByteWords.at(bytes, from) | ByteWords.eightOf(' ')) & inValue;
    Appends.addLong(column, lowerCase == TRUE ? 1 : 0);
    return lowerCase == TRUE || lowerCase == FALSE;
  }

  private boolean addSpecial(byte[] bytes, int from, int to, ValueParser value, Column column) {
    for (int i = 0; i < specials.length; i++) {
      if (specials[i].is(bytes, from, to)) {
        value.addFloating(SPECIAL_VALUES[i], column);
        return true;
      }
    }
    return false;
  }
}
