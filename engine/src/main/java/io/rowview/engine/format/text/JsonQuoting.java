package io.rowview.engine.format.text;

import io.rowview.engine.column.Utf8;
import java.util.Optional;
import java.util.stream.IntStream;

/** Jackson's strings: only control characters, quotes and backslashes are escaped. */
public final class JsonQuoting implements Quoting {
  private static final Text[] ESCAPES =
      IntStream.range(0, ' ').mapToObj(JsonQuoting::escapeOf).map(Text::of).toArray(Text[]::new);

  JsonQuoting() {}

  public static String quote(String text) {
    Text out = Text.of("");
    new JsonQuoting().put(text, out);
    return out.toString();
  }

  @Override
  public void put(byte[] bytes, int from, int to, Text out) {
    out.reserve(to - from);
    boolean plain = Utf8.isPlain(bytes, from, to, (byte) '"', (byte) '\\');
    if (!plain && !Utf8.isValid(bytes, from, to)) {
      putDecoded(bytes, from, to, out);
      return;
    }
    out.put('"');
    if (plain) {
      out.put(bytes, from, to - from);
    } else {
      putEscaped(bytes, from, to, out);
    }
    out.put('"');
  }

  @Override
  public Optional<String> markAround(String characters) {
    return characters.matches("[ -~&&[^\"\\\\]]*") ? Optional.of("\"") : Optional.empty();
  }

  private static void putEscaped(byte[] bytes, int from, int to, Text out) {
    int copied = from;
    for (int at = from; at < to; at++) {
      int next = bytes[at] & 0xFF;
      if (next < ' ') {
        out.put(bytes, copied, at - copied);
        out.put(ESCAPES[next]);
        copied = at + 1;
      } else if (next == '"' || next == '\\') {
        out.put(bytes, copied, at - copied);
        out.put('\\');
        copied = at;
      }
    }
    out.put(bytes, copied, to - copied);
  }

  private static String escapeOf(int control) {
    int letter = "\b\t\n\f\r".indexOf(control);
    return letter < 0 ? String.format("\\u%04X", control) : "\\" + "btnfr".charAt(letter);
  }
}
