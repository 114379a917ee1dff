package io.rowview.engine.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * The records of a CSV file whose quoted fields may have line breaks. Only Spark's tokenizer can
 * tell where a record ends that ours does not take, so from there on Spark gets the whole rest.
 */
public final class MultiLineFeed extends RecordFeed {
  private static final int FIRST_CAPACITY = 64 << 10;

  /**
   * Spark's tokenizer looks for the file's line end in its first read, which has at least these.
   */
  private static final int BYTES_SEARCHED = 8000;

  /** It reads a file of up to four characters in another way. */
  private static final int SHORTEST_FILE = 17;

  private static final Spelling BYTE_ORDER_MARK = Spelling.of("\uFEFF");

  /** Spark's parser for this file. */
  public interface StockParser {
    /** The rows of a whole file, which begins with a header if the job has said so. */
    Iterator<InternalRow> parseFile(InputStream file);

    /** The bytes include the line end, unless the file ends without one. */
    Iterator<InternalRow> parseRecord(byte[] bytes, int from, int to, String lineEnd);
  }

  /** What this class gives Spark's parser in place of the file. */
  public static final class Replay extends SequenceInputStream {
    private Replay(List<InputStream> parts) {
      super(Collections.enumeration(parts));
    }
  }

  private final InputStream file;
  private final CsvSyntax syntax;
  private final StockParser stock;
  private final int longestRecord;
  private CsvTokenizer tokenizer;
  private String lineEnd = "\n";

  /** The start of the file up to its first row, which Spark has to see before any rest. */
  private byte[] preamble = {};

  private boolean hasAhead;
  private int aheadFrom;
  private int aheadTo;
  private int next;
  private int filled;
  private boolean exhausted;
  private @Nullable IOException failure;
  private boolean isOdd;
  private boolean ended;

  /** Reads the header, and has Spark check it. */
  public MultiLineFeed(
      InputStream file, CsvSyntax syntax, boolean hasHeader, StockParser stock, Budget budget) {
    this.file = file;
    this.syntax = syntax;
    this.stock = stock;
    longestRecord = ParsedColumns.longestRecordIn(budget);
    bytes = new byte[FIRST_CAPACITY];
    readMore();
    int end = 0;
    while (end < filled && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    boolean crlf = end + 1 < filled && bytes[end] == '\r' && bytes[end + 1] == '\n';
    lineEnd = crlf ? "\r\n" : "\n";
    tokenizer = newTokenizer();
    isOdd =
        filled < SHORTEST_FILE
            || end == filled
            || (crlf ? end > BYTES_SEARCHED : bytes[end] != '\n');
    if (!isOdd) {
      takePreamble(hasHeader);
    }
  }

  public RecordParser parser(
      CsvWords words, CsvRecords.Layout layout, Shape row, ValueSettings settings) {
    return new CsvRecords(newTokenizer(), words, layout, row, settings);
  }

  /** Spark tokenizes a record before it hands on the one before it, which is lost if that fails. */
  @Override
  public boolean advance() {
    if (ended) {
      return false;
    }
    from = next;
    boolean found = hasAhead || seek();
    if (found) {
      from = aheadFrom;
      to = aheadTo;
      hasAhead = seek();
    }
    ended = isOdd || !found;
    if (isOdd) {
      to = from - 1;
    } else if (ended) {
      close();
    }
    return found || isOdd;
  }

  @Override
  public Iterator<InternalRow> parseBySpark() {
    if (!isOdd) {
      return stock.parseRecord(bytes, from, Math.min(filled, to + lineEnd.length()), lineEnd);
    }
    IOException thrown = failure;
    InputStream rest =
        thrown == null
            ? file
            : new InputStream() {
              @Override
              public int read() throws IOException {
                throw thrown;
              }

              @Override
              public int read(byte[] target, int offset, int length) throws IOException {
                throw thrown;
              }
            };
    return stock.parseFile(
        new Replay(
            List.of(
                new ByteArrayInputStream(preamble),
                new ByteArrayInputStream(bytes, from, filled - from),
                rest)));
  }

  private CsvTokenizer newTokenizer() {
    return new CsvTokenizer(
        syntax, lineEnd.length() == 2 ? CsvTokenizer.LineEnd.CRLF : CsvTokenizer.LineEnd.LF);
  }

  /** A header must lie in the first read. Without one, a blank line tells Spark the line end. */
  private void takePreamble(boolean hasHeader) {
    next = BYTE_ORDER_MARK.isAt(bytes, 0, filled) ? BYTE_ORDER_MARK.bytes.length : 0;
    if (!hasHeader) {
      preamble = Spelling.of(lineEnd).bytes;
    } else if (findRecord() && aheadTo < filled) {
      preamble = Arrays.copyOf(bytes, next);
      stock.parseFile(new Replay(List.of(new ByteArrayInputStream(preamble))));
    } else {
      next = 0;
      isOdd = true;
    }
  }

  /** Finds the next record, unless the file ends or turns out odd. */
  private boolean seek() {
    while (!isOdd && !findRecord()) {
      if (exhausted && failure == null && next == filled) {
        return false;
      }
      isOdd = exhausted || filled - from > longestRecord;
      if (!isOdd) {
        readMore();
      }
    }
    return !isOdd;
  }

  /** Moves past blank lines and comments, and then past a record if the buffer has it whole. */
  private boolean findRecord() {
    while (next < filled
        && (isLineEnd(next) || (bytes[next] == syntax.comment() && bytes[next] != 0))) {
      int end = next;
      while (end < filled && !isLineEnd(end)) {
        end++;
      }
      if (end == filled) {
        return false;
      }
      next = end + lineEnd.length();
    }
    int end = tokenizer.split(bytes, next, filled);
    if (end == RecordParser.ODD
        || (end == filled && (!exhausted || failure != null))
        || isBlank()) {
      return false;
    }
    aheadFrom = next;
    aheadTo = end;
    next = Math.min(filled, end + lineEnd.length());
    return true;
  }

  /** Whether Spark has a row for a line that is trimmed to nothing depends on where it lies. */
  private boolean isBlank() {
    return tokenizer.count == 1
        && tokenizer.forms[0] == CsvTokenizer.PLAIN
        && tokenizer.starts[0] == tokenizer.ends[0];
  }

  private boolean isLineEnd(int at) {
    return bytes[at] == lineEnd.charAt(0)
        && (lineEnd.length() == 1 || (at + 1 < filled && bytes[at + 1] == '\n'));
  }

  /** A failure is kept for Spark's parser, which meets it after the bytes before it. */
  private void readMore() {
    int kept = filled - from;
    byte[] old = bytes;
    bytes = 2 * kept > old.length ? new byte[2 * old.length] : old;
    System.arraycopy(old, from, bytes, 0, kept);
    next -= from;
    to -= from;
    from = 0;
    filled = kept;
    try {
      while (!exhausted && filled < bytes.length) {
        int count = file.read(bytes, filled, bytes.length - filled);
        exhausted = count < 0;
        filled += Math.max(0, count);
      }
    } catch (IOException thrown) {
      failure = thrown;
      exhausted = true;
    }
  }

  private void close() {
    try {
      file.close();
    } catch (IOException unclosed) {
      throw new IllegalStateException(unclosed);
    }
  }
}
