package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.common.AbstractParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.rowview.engine.parse.CsvRecords;
import io.rowview.engine.parse.MultiLineFeed;
import io.rowview.engine.parse.ParsedRows;
import io.rowview.engine.parse.RecordParser;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.InputStream;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVHeaderChecker;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.csv.UnivocityParser$;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.Iterator;

/** A CSV file that is read with {@code multiLine}, and Spark's parser for it. */
@Serves(Patch.PARSE)
final class MultiLineFile implements MultiLineFeed.StockParser {
  private static final HostField SETTINGS = HostField.of(AbstractParser.class, "settings");

  private final UnivocityParser parser;
  private final CSVHeaderChecker headerChecker;
  private final StructType schema;
  private final FailureSafeParser<String> ofOneRecord;
  private boolean readsRecords;

  MultiLineFile(UnivocityParser parser, CSVHeaderChecker headerChecker, StructType schema) {
    this.parser = parser;
    this.headerChecker = headerChecker;
    this.schema = schema;
    CSVOptions options = parser.options();
    ofOneRecord =
        new FailureSafeParser<>(
            record -> Option.option2Iterable(parser.parse().apply(record)),
            options.parseMode(),
            schema,
            options.columnNameOfCorruptRecord());
  }

  /** Nothing if the patch declines, and the stream has then not been touched. */
  Optional<ParsedRows> rowsOf(InputStream stream, Parsing parsing) {
    SparkCsvParser csv = new SparkCsvParser(parser);
    CsvReadOptions options = csv.options();
    return RecordLayouts.of(ofOneRecord, csv, parsing)
        .filter(unused -> parsing.accepts(refusalOf(csv)))
        .map(
            layout -> {
              MultiLineFeed feed =
                  new MultiLineFeed(
                      stream,
                      options.syntax(),
                      parser.options().headerFlag(),
                      this,
                      parsing.task().budget());
              RecordParser records =
                  feed.parser(
                      options.words(),
                      csv.fields(),
                      layout.parsed(),
                      parsing.valueSettings(csv.times()));
              return new ParsedRows(feed, parsing.columns(layout, records));
            });
  }

  @Override
  public Iterator<InternalRow> parseFile(InputStream file) {
    return UnivocityParser$.MODULE$.parseStream(file, parser, headerChecker, schema);
  }

  /**
   * For single records the tokenizer takes the line end from its settings, and detects none. It
   * must not take such a record for the file's first.
   */
  @Override
  public Iterator<InternalRow> parseRecord(byte[] bytes, int from, int to, String lineEnd) {
    if (!readsRecords) {
      readsRecords = true;
      ((CsvParserSettings) SETTINGS.get(parser.tokenizer())).getFormat().setLineSeparator(lineEnd);
      parser.tokenizer().parseLine(CsvRecords.PLAIN_LINE);
    }
    return ofOneRecord.parse(new String(bytes, from, to - from, UTF_8));
  }

  /** With all of these but the first, Spark's rows depend on where its buffers happen to end. */
  private Optional<Refusal> refusalOf(SparkCsvParser csv) {
    String option = "";
    if (parser.options().lineSeparatorInRead().isDefined()) {
      option = "lineSep";
    } else if (csv.options().syntax().trimsOneSide()) {
      option = "trimming on one side";
    } else if (parser.options().ignoreCorruptFiles()) {
      option = "ignoreCorruptFiles";
    } else if (csv.options().syntax().trimsLeading() && !csv.options().isEmptyNull()) {
      option = "ignoreLeadingWhiteSpace and a nullValue other than the emptyValue";
    } else if (csv.fields().skipsOthers()) {
      option = "column pruning";
    }
    return option.isEmpty()
        ? Optional.empty()
        : Refusal.of(Reason.UNSUPPORTED_SETTING, "multiLine with " + option);
  }
}
