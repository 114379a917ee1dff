package io.rowview.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.report.TaskReport;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Reads report files of any size in bounded memory, and counts the lines that it cannot use. */
final class ReportReader {
  static final int LONGEST_LINE = 1 << 20;

  private static final int GZIP_MAGIC = 0x1f8b;
  private static final int UTF_16_BIG_ENDIAN = 0xfeff;
  private static final int UTF_16_LITTLE_ENDIAN = 0xfffe;
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final Consumer<TaskReport> tasks;
  private final StringBuilder line = new StringBuilder();
  private long malformed;
  private long oversized;

  ReportReader(Consumer<TaskReport> tasks) {
    this.tasks = tasks;
  }

  void read(InputStream stream) throws IOException {
    char[] buffer = new char[1 << 13];
    try {
      Reader reader = decode(stream);
      for (int length = reader.read(buffer); length >= 0; length = reader.read(buffer)) {
        for (int i = 0; i < length; i++) {
          take(buffer[i]);
        }
      }
      endLine();
    } catch (EOFException tornArchive) {
      line.setLength(0);
      malformed++;
    }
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

  private void take(char character) {
    // Files that were joined have a mark at the start of each part.
    boolean mark = character == BYTE_ORDER_MARK && line.isEmpty();
    if (character == '\n' || character == '\r') {
      endLine();
    } else if (!mark && line.length() <= LONGEST_LINE) {
      line.append(character);
    }
  }

  private void endLine() {
    String text = line.toString();
    line.setLength(0);
    if (text.length() > LONGEST_LINE) {
      oversized++;
    } else if (!text.isBlank()) {
      TaskReport.parse(text.strip()).ifPresentOrElse(tasks, () -> malformed++);
    }
  }

  long malformed() {
    return malformed;
  }

  long oversized() {
    return oversized;
  }
}
