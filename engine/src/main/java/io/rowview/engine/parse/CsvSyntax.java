package io.rowview.engine.parse;

/**
 * The settings of Spark's tokenizer that the narrow grammar follows. The characters are ASCII, and
 * a delimiter of several characters goes with no trimming.
 *
 * @param quote 0 for none, as are the next two
 * @param mostFields a record with so many is odd
 * @param mostChars so is one with a field of this length
 */
public record CsvSyntax(
    String delimiter,
    char quote,
    char escape,
    char comment,
    boolean trimsLeading,
    boolean trimsTrailing,
    int mostFields,
    int mostChars) {
  /** The tokenizer then trims the fields of its first line again, and fails on a blank one. */
  public boolean trimsOneSide() {
    return trimsLeading != trimsTrailing;
  }

  /** Whether Spark drops a line before its tokenizer sees it: a blank one, or a comment. */
  public boolean skipsLine(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && CsvTokenizer.isBlank(bytes[at])) {
      at++;
    }
    return at == to || (comment != 0 && bytes[from] == comment);
  }
}
