package io.rowview.advice.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.common.TextWritingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvWriterSettings;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.format.text.CsvDialect;
import io.rowview.engine.format.text.CsvSettings;
import io.rowview.engine.format.text.Dialect;
import io.rowview.engine.format.text.TimePatterns;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityGenerator;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.csv.CsvOutputWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/** A file of Spark's CSV writer. */
@Serves(Patch.CSV)
final class SparkCsvFile extends SparkTextFile {
  private static final HostField GENERATOR = HostField.of(CsvOutputWriter.class, "gen");
  private static final HostField CHARACTERS = HostField.of(CsvOutputWriter.class, "writer");
  private static final HostField CONVERTERS =
      HostField.of(UnivocityGenerator.class, "valueConverters");

  private final CSVOptions options;
  private final UnivocityGenerator stock;
  private final Writer characters;
  private final CsvSettings settings;

  /** The arguments are those of the writer's constructor. */
  SparkCsvFile(Opened opened, Object[] arguments) {
    super(opened, (StructType) arguments[1], (TaskAttemptContext) arguments[2], arguments[3]);
    options = (CSVOptions) arguments[3];
    stock = (UnivocityGenerator) GENERATOR.get(writer);
    characters = (Writer) CHARACTERS.get(writer);
    CsvWriterSettings given = options.asWriterSettings();
    CsvFormat format = given.getFormat();
    settings =
        new CsvSettings(
            format.getDelimiterString(),
            format.getLineSeparatorString(),
            format.getQuote(),
            format.getQuoteEscape(),
            format.getCharToEscapeQuoteEscaping(),
            format.getComment(),
            given.getQuoteAllFields(),
            given.isQuoteEscapingEnabled(),
            given.getIgnoreLeadingWhitespaces(),
            given.getIgnoreTrailingWhitespaces());
  }

  @Override
  Optional<String> unservedOption() {
    IntPredicate oddInDelimiter =
        each -> each == '\n' || each == '\uFFFD' || Character.isSurrogate((char) each);
    return firstOf(
        Map.of(
            "encoding", !Charset.forName(options.charset()).equals(UTF_8),
            "locale", !options.locale().equals(Locale.US),
            "sep", settings.delimiter().chars().anyMatch(oddInDelimiter),
            "lineSep", !settings.lineSeparator().matches("[\\x01-\\x7F]+"),
            "quote", isOdd(settings.quote()),
            "escape", isOdd(settings.escape()),
            "charToEscapeQuoteEscaping", isOdd(settings.escapeOfEscape()),
            "comment", isOdd(settings.comment())));
  }

  @Override
  Dialect dialect() {
    CSVOptions kept = options;
    UnivocityGenerator strings =
        generatorOf(oneField(DataTypes.StringType).add("w", DataTypes.StringType), kept);
    int beforeSecond = lineOf(strings, "x").length() + settings.delimiter().length();
    return new CsvDialect(
        settings,
        unlessLegacy(
            new TimePatterns(
                kept.dateFormatInWrite(),
                kept.timestampFormatInWrite(),
                kept.timestampNTZFormatInWrite(),
                kept.zoneId())),
        type -> converterOf(type, kept),
        (value, first) ->
            first ? lineOf(strings, value) : lineOf(strings, "x", value).substring(beforeSecond));
  }

  @Override
  Function<InternalRow, String> unquotedTextOf(DataType type) {
    return converterOf(type, options);
  }

  @Override
  public OutputWriter openAgain(TaskAttemptContext other) {
    return new CsvOutputWriter(writer.path(), schema(), other, options);
  }

  @Override
  public void divertTo(FileSink sink) {
    if (!gatheredSchema().equals(schema())) {
      // The generator itself stays, since it may have written a header.
      Object ofGathered = CONVERTERS.get(generatorOf(gatheredSchema(), options));
      System.arraycopy(ofGathered, 0, CONVERTERS.get(stock), 0, schema().length());
    }
    GENERATOR.set(
        writer,
        new UnivocityGenerator(new StructType(), Writer.nullWriter(), options) {
          @Override
          public void write(InternalRow row) {
            sink.write(row);
          }

          @Override
          public void close() {
            sink.close();
          }
        });
  }

  @Override
  public boolean needsRow() {
    return false;
  }

  @Override
  void writeByStock(InternalRow row) {
    stock.write(row);
  }

  @Override
  void flushStock() {
    stock.flush();
  }

  /** Spark's writer wraps a failure of its stream twice. */
  @Override
  public void write(byte[] text, int[] rowEnds, int rows) {
    try {
      super.write(text, rowEnds, rows);
    } catch (IOException failure) {
      throw new TextWritingException(new TextWritingException(failure));
    }
  }

  /** Spark's writer makes one call for each row. */
  @Override
  void writeAsCharacters(byte[] text, int[] rowEnds, int rows) throws IOException {
    for (int row = 0, start = 0; row < rows; start = rowEnds[row++]) {
      characters.write(new String(text, start, rowEnds[row] - start, UTF_8));
    }
  }

  @Override
  public void close() {
    stock.close();
  }

  private static boolean isOdd(char setting) {
    return setting == '\n' || setting > Byte.MAX_VALUE;
  }

  @SuppressWarnings("unchecked") // A converter takes a row and an ordinal.
  private static Function<InternalRow, String> converterOf(DataType type, CSVOptions options) {
    var converter =
        (Function2<InternalRow, Object, String>)
            ((Object[]) CONVERTERS.get(generatorOf(oneField(type), options)))[0];
    return row -> converter.apply(row, 0);
  }

  private static UnivocityGenerator generatorOf(StructType schema, CSVOptions options) {
    return new UnivocityGenerator(schema, Writer.nullWriter(), options);
  }

  private static String lineOf(UnivocityGenerator strings, @Nullable String... values) {
    InternalRow row =
        new GenericInternalRow(Arrays.stream(values).map(UTF8String::fromString).toArray());
    // An empty line comes as null.
    return Objects.requireNonNullElse(strings.writeToString(row), "");
  }
}
