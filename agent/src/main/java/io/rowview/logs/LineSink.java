package io.rowview.logs;

/** Takes the lines of one log after another, and counts those that it cannot use. */
public abstract class LineSink {
  /** In characters. */
  final int longestLine;

  public final Skipped skipped = new Skipped();

  protected LineSink(int longestLine) {
    this.longestLine = longestLine;
  }

  /** A line that is not blank, without the space around it. */
  protected abstract void line(String text);

  /** The start of a line that is too long. */
  protected void oversized(String start) {
    skipped.oversizedLines++;
  }

  /** A line is damaged, or a compressed file is, so that the rest of it is lost. */
  protected final void torn() {
    skipped.malformedLines++;
  }

  /** Follows the last line of a file, or of the last part of a rolling log. */
  protected void endOfLog() {}
}
