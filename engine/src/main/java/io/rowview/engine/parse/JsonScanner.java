package io.rowview.engine.parse;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Utf8;

/**
 * Finds the ends of the tokens in one record of standard JSON, in valid UTF-8. Each method takes
 * the place where its token begins, and returns the place after it, or {@link RecordParser#ODD}.
 */
final class JsonScanner {
  /** Jackson's limits must be above these. */
  static final int MOST_DEPTH = 200;

  static final int LONGEST_NAME = 1000;

  private static final int ODD = RecordParser.ODD;
  private static final long SPACES = ByteWords.eightOf(' ');
  private static final long QUOTES = ByteWords.eightOf('"');
  private static final long BACKSLASHES = ByteWords.eightOf('\\');
  private static final Spelling TRUE = Spelling.of("true");
  private static final Spelling FALSE = Spelling.of("false");
  private static final Spelling NULL = Spelling.of("null");
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";
  private static final int UNICODE_ESCAPE = 6;

  final Numeral number = new Numeral();
  byte[] bytes = {};
  int limit;

  /** The content of the last string or name, without escapes. */
  byte[] text = {};

  int textFrom;
  int textTo;

  private byte[] unescaped = {};

  /** The byte at a place, or 0 at the limit. */
  byte peek(int at) {
    return at < limit ? bytes[at] : 0;
  }

  /** It may be given ODD. */
  int skipSpace(int from) {
    int at = from;
    while (at != ODD && at < limit && bytes[at] <= ' ' && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** A comma or a colon, with the space around it. It may be given ODD. */
  int punctuation(int from, char expected) {
    if (from != ODD && from + 1 < limit && bytes[from] == expected && bytes[from + 1] > ' ') {
      return from + 1;
    }
    int at = skipSpace(from);
    return at != ODD && peek(at) == expected ? skipSpace(at + 1) : ODD;
  }

  int nullValue(int at) {
    return NULL.isAt(bytes, at, limit) ? at + NULL.bytes.length : ODD;
  }

  int booleanValue(int at) {
    Spelling word = peek(at) == 't' ? TRUE : FALSE;
    return word.isAt(bytes, at, limit) ? at + word.bytes.length : ODD;
  }

  int number(int at) {
    int end = number.scan(bytes, at, limit);
    return end != ODD && number.wholeDigits > 1 && bytes[number.start] == '0' ? ODD : end;
  }

  int string(int at) {
    return string(at, false);
  }

  int name(int at) {
    int end = peek(at) == '"' ? string(at, true) : ODD;
    return end - at > LONGEST_NAME ? ODD : end;
  }

  /** Any value, which is checked as Jackson checks one that it skips. */
  int skip(int at, int depth) {
    return switch (peek(at)) {
      case '"' -> string(at);
      case '{' -> skipMembers(at, '}', depth);
      case '[' -> skipMembers(at, ']', depth);
      case 't', 'f' -> booleanValue(at);
      case 'n' -> nullValue(at);
      default -> number(at);
    };
  }

  private static boolean isSpace(byte character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
  }

  private int skipMembers(int open, char close, int depth) {
    int at = skipSpace(open + 1);
    if (depth >= MOST_DEPTH || peek(at) == close) {
      return depth >= MOST_DEPTH ? ODD : at + 1;
    }
    while (at != ODD) {
      at = close == '}' ? punctuation(name(at), ':') : at;
      at = at == ODD ? ODD : skip(at, depth + 1);
      at = skipSpace(at);
      if (at != ODD && peek(at) == close) {
        return at + 1;
      }
      at = punctuation(at, ',');
    }
    return ODD;
  }

  private int string(int quote, boolean isName) {
    int at = plainEnd(quote + 1);
    if (at == ODD || bytes[at] != '"') {
      return at == ODD ? ODD : escapedString(quote + 1, at, isName);
    }
    if (text != bytes) {
      text = bytes;
    }
    textFrom = quote + 1;
    textTo = at;
    return at + 1;
  }

  /** The place of the next quote or backslash. */
  private int plainEnd(int from) {
    int at = from;
    while (at != ODD) {
      at = ByteWords.find(bytes, at, limit, SPACES, QUOTES, BACKSLASHES);
      byte found = peek(at);
      if (found >= 0) {
        return found < ' ' ? ODD : at;
      }
      at = Utf8.endOfSequence(bytes, at, limit);
    }
    return ODD;
  }

  private int escapedString(int start, int firstEscape, boolean isName) {
    textFrom = 0;
    textTo = 0;
    int from = start;
    for (int at = firstEscape; at != ODD; at = from == ODD ? ODD : plainEnd(from)) {
      text = unescaped = RawArrays.atLeast(unescaped, textTo + at - from + RawArrays.SHORT_COPY);
      RawArrays.append(bytes, from, text, textTo, at - from);
      textTo += at - from;
      if (bytes[at] == '"') {
        return at + 1;
      }
      from = peek(at + 1) == 'u' ? unicodeEscape(at, isName) : simpleEscape(at);
    }
    return ODD;
  }

  private int simpleEscape(int backslash) {
    int index = ESCAPES.indexOf(peek(backslash + 1));
    if (index < 0) {
      return ODD;
    }
    text[textTo++] = (byte) ESCAPED.charAt(index);
    return backslash + 2;
  }

  /** In a name, Jackson's versions differ on an escaped NUL and on escaped surrogates. */
  private int unicodeEscape(int backslash, boolean isName) {
    int code = codeAt(backslash);
    int end = backslash + UNICODE_ESCAPE;
    if (code >= 0 && Character.isSurrogate((char) code)) {
      int low = codeAt(end);
      if (isName || low < 0 || !Character.isSurrogatePair((char) code, (char) low)) {
        return ODD;
      }
      code = Character.toCodePoint((char) code, (char) low);
      end += UNICODE_ESCAPE;
    }
    if (code < (isName ? 1 : 0)) {
      return ODD;
    }
    textTo = Utf8.put(code, text, textTo);
    return end;
  }

  /** Negative unless a backslash, a {@code u} and four hexadecimal digits begin here. */
  private int codeAt(int backslash) {
    int code = peek(backslash) == '\\' && peek(backslash + 1) == 'u' ? 0 : -1;
    for (int at = backslash + 2; at < backslash + UNICODE_ESCAPE; at++) {
      code = code << 4 | Character.digit(peek(at), 16);
    }
    return code;
  }
}
