package io.rowview.advice.parse;

import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.rowview.engine.parse.CsvSyntax;
import io.rowview.engine.parse.CsvWords;
import io.rowview.engine.parse.RecordParser;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.csv.CSVOptions;

/** Spark's options for reading CSV, and the settings that it gives its tokenizer. */
record CsvReadOptions(CSVOptions options, CsvParserSettings settings) {
  CsvReadOptions(CSVOptions options) {
    this(options, options.asParserSettings());
  }

  Optional<Refusal> refusal() {
    CsvFormat format = settings.getFormat();
    CsvSyntax syntax = syntax();
    String delimiter = syntax.delimiter();
    char quote = syntax.quote();
    char escape = syntax.escape();
    boolean trims = syntax.trimsLeading() || syntax.trimsTrailing();
    Map<String, Boolean> unsupported = new LinkedHashMap<>();
    unsupported.put("encoding", !SharedOptions.isUtf8(options.charset()));
    SharedOptions.otherParser(options).ifPresent(option -> unsupported.put(option, true));
    unsupported.put("quote", !isPlain(quote));
    unsupported.put("escape", !isPlain(escape));
    unsupported.put("comment", !isPlain(syntax.comment()));
    unsupported.put(
        "sep",
        delimiter.isEmpty()
            || delimiter.chars().anyMatch(each -> !isInDelimiter((char) each, syntax)));
    unsupported.put("nullValue", options.nullValue() == null);
    // With these two, the tokenizer reads a line by what the lines before it have left behind.
    unsupported.put(
        "unescapedQuoteHandling",
        settings.getUnescapedQuoteHandling() == UnescapedQuoteHandling.BACK_TO_DELIMITER);
    unsupported.put(
        "a sep of several characters, with trimming or with a nullValue other than the emptyValue",
        delimiter.length() > 1 && (trims || !isEmptyNull()));
    unsupported.put(
        "charToEscapeQuoteEscaping",
        format.getCharToEscapeQuoteEscaping() != (quote == escape ? 0 : escape));
    unsupported.put(
        "inputBufferSize", settings.getInputBufferSize() <= RecordParser.LONGEST_RECORD);
    return unsupported.entrySet().stream()
        .filter(Map.Entry::getValue)
        .findFirst()
        .map(option -> new Refusal(Reason.UNSUPPORTED_SETTING, option.getKey()));
  }

  CsvSyntax syntax() {
    CsvFormat format = settings.getFormat();
    int mostChars = settings.getMaxCharsPerColumn();
    return new CsvSyntax(
        format.getDelimiterString(),
        format.getQuote(),
        format.getQuoteEscape(),
        settings.isCommentProcessingEnabled() ? format.getComment() : 0,
        settings.getIgnoreLeadingWhitespaces(),
        settings.getIgnoreTrailingWhitespaces(),
        settings.getMaxColumns(),
        mostChars == -1 ? Integer.MAX_VALUE : mostChars);
  }

  CsvWords words() {
    return new CsvWords(
        options.nullValue(),
        isEmptyNull() ? Optional.empty() : Optional.of(settings.getEmptyValue()),
        options.nanValue(),
        options.negativeInf(),
        options.positiveInf());
  }

  /** Whether {@code ""} stands for null. */
  boolean isEmptyNull() {
    return settings.getEmptyValue() == null || settings.getEmptyValue().equals(options.nullValue());
  }

  TimeOptions times() {
    return new TimeOptions(
        options.dateFormatInRead(),
        options.timestampFormatInRead(),
        options.timestampNTZFormatInRead(),
        options.zoneId(),
        options.locale());
  }

  private static boolean isPlain(char character) {
    return character == 0 || (character > ' ' && character < 0x7F);
  }

  private static boolean isInDelimiter(char character, CsvSyntax syntax) {
    return "\0\r\n\uFFFD\uFFFF".indexOf(character) < 0
        && !Character.isSurrogate(character)
        && character != syntax.quote()
        && character != syntax.escape()
        && character != syntax.comment();
  }
}
