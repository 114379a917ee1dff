package io.rowview.logs;

/** Takes the lines of one log after another. */
public interface LineSink {
  /** In characters. */
  int longestLine();

  /** A line that is not blank, without the space around it. */
  void line(String text);

  /** The start of a line that is too long. */
  void oversized(String start);

  /** A compressed file is cut short or damaged here, and the rest of it is lost. */
  void torn();

  /** Follows the last line of a file, or of the last part of a rolling log. */
  default void endOfLog() {}
}
