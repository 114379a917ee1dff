package io.rowview.engine.parse;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Utf8;
import java.util.Arrays;

/**
 * Finds the fields of a record. A field is either plain, and runs to the next delimiter, or lies
 * wholly in quotes. The text must be valid UTF-8. Where Spark's tokenizer, univocity, has a quirk,
 * the record is odd.
 */
final class CsvTokenizer {
  /** What ends a record. With {@code NONE} only the limit does, and a line break is odd. */
  enum LineEnd {
    NONE,
    LF,
    CRLF
  }

  static final byte PLAIN = 0;
  static final byte QUOTED = 1;

  /** Quoted, and to be {@linkplain #unescape unescaped}. */
  static final byte ESCAPED = 2;

  private static final int ODD = RecordParser.ODD;
  private static final long ABOVE_LINE_BREAKS = ByteWords.eightOf('\r' + 1);
  private static final Spelling BYTE_ORDER_MARK = Spelling.of("\uFEFF");

  /** {@code from_csv} makes this its line separator. */
  private static final Spelling LAST_CHARACTER = Spelling.of("\uFFFF");

  int count;
  int[] starts = {};
  int[] ends = {};
  byte[] forms = {};

  /** Whether such a last field is null or empty depends on the fields before it. */
  boolean endsInSkippedBlanks;

  final CsvSyntax syntax;
  private final LineEnd lineEnd;
  private final Spelling delimiter;
  private final byte first;
  private final boolean hasLongDelimiter;
  private final boolean isSimple;
  private final byte quote;
  private final byte escape;
  private final long firsts;
  private final long quotes;
  private final long escapes;

  CsvTokenizer(CsvSyntax syntax, LineEnd lineEnd) {
    this.syntax = syntax;
    this.lineEnd = lineEnd;
    delimiter = Spelling.of(syntax.delimiter());
    first = delimiter.bytes[0];
    hasLongDelimiter = syntax.delimiter().length() > 1;
    isSimple = delimiter.bytes.length == 1 && !syntax.trimsLeading() && !syntax.trimsTrailing();
    quote = (byte) syntax.quote();
    escape = (byte) syntax.escape();
    firsts = ByteWords.eightOf(Math.max(0, first));
    quotes = ByteWords.eightOf(quote);
    escapes = ByteWords.eightOf(escape);
  }

  static boolean isBlank(byte character) {
    return character >= 0 && character <= ' ';
  }

  /** Returns where the record ends, which is at the limit or at its line end; else ODD. */
  int split(byte[] bytes, int from, int limit) {
    if (from == limit || startsOddly(bytes, from, limit)) {
      return ODD;
    }
    int found = isSimple && limit - from < syntax.mostChars() ? splitStart(bytes, from, limit) : 0;
    int at = found == 0 ? from : ends[found - 1] + 1;
    for (int field = found; field < starts.length || grow(); field++) {
      at = syntax.trimsLeading() ? skipBlanks(bytes, at, limit) : at;
      int end =
          at < limit && bytes[at] == quote && quote != 0
              ? quoted(bytes, at + 1, limit, field)
              : plain(bytes, at, limit, field);
      if (end == ODD || ends[field] - at >= syntax.mostChars()) {
        return ODD;
      } else if (end == limit || bytes[end] != first) {
        count = field + 1;
        return end;
      }
      at = end + delimiter.bytes.length;
    }
    return ODD;
  }

  /** Copies an escaped field into an array that is long enough, and returns its length. */
  int unescape(byte[] bytes, int field, byte[] target) {
    int length = 0;
    int end = ends[field];
    for (int at = starts[field]; at < end; at++) {
      byte next = bytes[at + 1];
      if ((bytes[at] == escape && (next == quote || next == escape))
          || (lineEnd == LineEnd.CRLF && bytes[at] == '\r' && next == '\n')) {
        at++;
      }
      target[length++] = bytes[at];
    }
    return length;
  }

  /**
   * Whether univocity finds the same end of a quoted field if no column needs it. It then takes a
   * quote after any escape character for an escaped one, and with a long delimiter heeds no quotes.
   */
  boolean isSkippedAlike(byte[] bytes, int field, int limit) {
    int end = ends[field];
    if (hasLongDelimiter) {
      return plainEnd(bytes, starts[field], limit) == end + 1 && end + 1 < limit;
    }
    int at = end;
    while (at < limit && (bytes[at] != quote || bytes[at - 1] == escape)) {
      at++;
    }
    return at == end || at == limit || !delimiter.isAt(bytes, at + 1, limit);
  }

  /**
   * Finds the fields that end before the first quote, line break or byte beyond ASCII, and returns
   * their number. Here the search for one field's end need not wait for that of the field before.
   */
  private int splitStart(byte[] bytes, int from, int limit) {
    int field = 0;
    int start = from;
    long others = 0;
    for (int block = from; others == 0 && block <= bytes.length - Long.SIZE; block += Long.SIZE) {
      long delimiters = 0;
      others = limit - block < Long.SIZE ? -1L << (limit - block) : 0;
      for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
        long word = RawArrays.getLong(bytes, block + i);
        long marks = ByteWords.exactMarks(word, firsts);
        delimiters |= ByteWords.bitsOf(marks) << i;
        others |=
            ByteWords.bitsOf(ByteWords.marks(word, ABOVE_LINE_BREAKS, quotes, quotes) & ~marks)
                << i;
      }
      delimiters &= Long.lowestOneBit(others) - 1;
      if (field + Long.bitCount(delimiters) > starts.length) {
        break;
      }
      for (; delimiters != 0; delimiters &= delimiters - 1) {
        starts[field] = start;
        ends[field] = block + Long.numberOfTrailingZeros(delimiters);
        forms[field] = PLAIN;
        start = ends[field++] + 1;
      }
    }
    return field;
  }

  private boolean startsOddly(byte[] bytes, int from, int limit) {
    return bytes[from] == syntax.comment()
        || (bytes[from] < 0 && BYTE_ORDER_MARK.isAt(bytes, from, limit));
  }

  private boolean grow() {
    int capacity = Math.min(RawArrays.grown(starts.length, 0), syntax.mostFields() - 1);
    boolean grows = capacity > starts.length;
    if (grows) {
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      forms = Arrays.copyOf(forms, capacity);
    }
    return grows;
  }

  private int skipBlanks(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && (bytes[at] == ' ' || bytes[at] == '\t') && bytes[at] != first) {
      at++;
    }
    endsInSkippedBlanks = at == limit && at > from;
    return at;
  }

  private int plain(byte[] bytes, int from, int limit, int field) {
    int end = plainEnd(bytes, from, limit);
    starts[field] = from;
    ends[field] = end;
    forms[field] = PLAIN;
    return end > from && (syntax.trimsLeading() || syntax.trimsTrailing() || hasLongDelimiter)
        ? checkEdges(bytes, field, limit)
        : end;
  }

  private int checkEdges(byte[] bytes, int field, int limit) {
    int from = starts[field];
    int end = ends[field];
    int trimmed = end;
    while (syntax.trimsTrailing() && trimmed > from && isBlank(bytes[trimmed - 1])) {
      trimmed--;
    }
    ends[field] = trimmed;
    boolean quirky =
        trimmed == from
            || (syntax.trimsLeading() && isBlank(bytes[from]))
            || (hasLongDelimiter && end == limit && bytes[end - 1] == quote);
    return quirky ? ODD : end;
  }

  private int plainEnd(byte[] bytes, int from, int limit) {
    int at = from;
    while (true) {
      at = ByteWords.find(bytes, at, limit, ABOVE_LINE_BREAKS, firsts, firsts);
      if (at == limit || endsField(bytes, at, limit)) {
        return at;
      } else if (hasLongDelimiter && beginsDelimiter(bytes, at, limit)) {
        return ODD;
      }
      at = bytes[at] == '\n' || bytes[at] == '\r' ? ODD : stepOver(bytes, at, limit);
      if (at == ODD) {
        return ODD;
      }
    }
  }

  private boolean endsField(byte[] bytes, int at, int limit) {
    if (bytes[at] == first) {
      return delimiter.bytes.length == 1 || delimiter.isAt(bytes, at, limit);
    }
    return lineEnd == LineEnd.LF ? bytes[at] == '\n' : isCrlf(bytes, at, limit);
  }

  private boolean isCrlf(byte[] bytes, int at, int limit) {
    return lineEnd == LineEnd.CRLF && bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n';
  }

  /** After a part of a long delimiter, univocity does not go back to look for the next. */
  private boolean beginsDelimiter(byte[] bytes, int at, int limit) {
    return bytes[at] == first && (at + 1 == limit || bytes[at + 1] == delimiter.bytes[1]);
  }

  private int quoted(byte[] bytes, int from, int limit, int field) {
    byte form = QUOTED;
    int at = from;
    while (true) {
      at = ByteWords.find(bytes, at, limit, ABOVE_LINE_BREAKS, quotes, escapes);
      if (at == limit) {
        return ODD;
      }
      byte found = bytes[at];
      byte next = at + 1 < limit ? bytes[at + 1] : 0;
      if ((found == escape && found != 0 && (next == quote || next == escape))
          || isCrlf(bytes, at, limit)) {
        form = ESCAPED;
        at += 2;
      } else if (found == quote) {
        break;
      } else if ((at = stepOver(bytes, at, limit)) == ODD) {
        return ODD;
      }
    }
    starts[field] = from;
    ends[field] = at;
    forms[field] = form;
    // Without an escape character, univocity reads a quote of its own into an empty field.
    return (at + 1 == limit || endsField(bytes, at + 1, limit)) && (at > from || escape != 0)
        ? at + 1
        : ODD;
  }

  /** Returns where a character ends that has no meaning, or ODD if it is not simply kept. */
  private int stepOver(byte[] bytes, int at, int limit) {
    byte found = bytes[at];
    if (found < 0) {
      return LAST_CHARACTER.isAt(bytes, at, limit) ? ODD : Utf8.endOfSequence(bytes, at, limit);
    }
    return found == 0 || (lineEnd == LineEnd.NONE && (found == '\n' || found == '\r'))
        ? ODD
        : at + 1;
  }
}
