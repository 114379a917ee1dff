package io.rowview.engine.format.text;

/**
 * The settings of Spark's CSV writer. All characters but the delimiter's are ASCII, and only the
 * line separator has a line feed.
 *
 * @param escapeOfEscape 0 if the escape character is itself not escaped
 * @param quotesQuotes whether a quote within a value is a reason to quote it
 */
public record CsvSettings(
    String delimiter,
    String lineSeparator,
    char quote,
    char escape,
    char escapeOfEscape,
    char comment,
    boolean quotesAll,
    boolean quotesQuotes,
    boolean trimsStart,
    boolean trimsEnd) {}
