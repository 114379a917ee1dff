package io.rowview.logs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.zip.GZIPInputStream;

/** Cuts text of any size into lines, in bounded memory. */
final class LineReader {
  private static final int GZIP_MAGIC = 0x1f8b;
  private static final int UTF_16_BIG_ENDIAN = 0xfeff;
  private static final int UTF_16_LITTLE_ENDIAN = 0xfffe;
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final LineSink sink;
  private final StringBuilder line = new StringBuilder();

  private boolean foundUse;

  LineReader(LineSink sink) {
    this.sink = sink;
  }

  void read(InputStream stream) throws IOException {
    char[] buffer = new char[1 << 13];
    Reader reader = decode(stream);
    for (int length = reader.read(buffer); length >= 0; length = reader.read(buffer)) {
      int start = 0;
      for (int at = 0; at < length; at++) {
        if (buffer[at] == '\n' || buffer[at] == '\r') {
          take(buffer, start, at);
          endLine();
          start = at + 1;
        }
      }
      take(buffer, start, length);
    }
    endLine();
  }

  /** Whether the sink has taken any line. */
  boolean foundUse() {
    return foundUse;
  }

  private static Reader decode(InputStream stream) throws IOException {
    InputStream buffered = new BufferedInputStream(stream);
    buffered.mark(2);
    int magic = buffered.read() << 8 | buffered.read();
    buffered.reset();
    return switch (magic) {
      case GZIP_MAGIC -> decode(new GZIPInputStream(buffered));
      case UTF_16_BIG_ENDIAN, UTF_16_LITTLE_ENDIAN -> new InputStreamReader(buffered, UTF_16);
      default -> new InputStreamReader(buffered, UTF_8);
    };
  }

  private void take(char[] buffer, int from, int to) {
    // Files that were joined have a mark at the start of each part.
    boolean mark = from < to && buffer[from] == BYTE_ORDER_MARK && line.length() == 0;
    int start = mark ? from + 1 : from;
    line.append(buffer, start, Math.min(to - start, sink.longestLine + 1 - line.length()));
  }

  private void endLine() {
    String text = line.toString();
    line.setLength(0);
    if (text.length() > sink.longestLine) {
      sink.oversized(text);
    } else if (!text.isBlank()) {
      long skipped = sink.skipped.lines();
      sink.line(text.strip());
      foundUse |= sink.skipped.lines() == skipped;
    }
  }
}
