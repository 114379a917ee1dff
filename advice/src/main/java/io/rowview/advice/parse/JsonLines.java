package io.rowview.advice.parse;

import io.rowview.engine.source.SourceDecorators;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import scala.collection.Iterator;

/**
 * The records of one split of JSON. Jackson pads names with a byte that UTF-8 never has, so it
 * takes a name with that byte for one without, but only if it has met the other before. At the
 * first line with that byte, Spark's parser is therefore shown all before it, and gets the rest.
 */
final class JsonLines extends HadoopLines {
  private static final byte PADDING = (byte) 0xFF;

  private final Supplier<HadoopFileLinesReader> fromTheStart;
  private final FailureSafeParser<Object> stock;
  private long lines;
  private boolean isLeftToSpark;

  JsonLines(
      HadoopFileLinesReader reader,
      Supplier<HadoopFileLinesReader> fromTheStart,
      FailureSafeParser<Object> stock,
      SourceDecorators decorators) {
    super(reader, decorators);
    this.fromTheStart = fromTheStart;
    this.stock = stock;
  }

  @Override
  public boolean advance() {
    lines++;
    return super.advance();
  }

  @Override
  public Iterator<InternalRow> parseBySpark() {
    if (!isLeftToSpark && hasPadding()) {
      isLeftToSpark = true;
      showEarlierLines();
    }
    return stock.parse(text());
  }

  @Override
  protected boolean mayBeParsed(int longest) {
    return !isLeftToSpark && super.mayBeParsed(longest);
  }

  private boolean hasPadding() {
    int at = from;
    while (at < to && bytes[at] != PADDING) {
      at++;
    }
    return at < to;
  }

  private void showEarlierLines() {
    try (HadoopFileLinesReader again = fromTheStart.get()) {
      for (long line = 1; line < lines && again.hasNext(); line++) {
        stock.parse(again.next());
      }
    }
  }
}
