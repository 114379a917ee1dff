package io.rowview.engine.parse;

/** Moves over the whole lines in a part of a buffer. A line ends at LF, at CR or at CRLF. */
public final class LineCursor {
  private static final long LINE_FEEDS = ByteWords.eightOf('\n');
  private static final long RETURNS = ByteWords.eightOf('\r');

  public final byte[] bytes;
  public final int limit;

  private int from;
  private int to;
  private int next;

  public LineCursor(byte[] bytes, int start, int limit) {
    this.bytes = bytes;
    this.next = start;
    this.limit = limit;
  }

  /** Stays where it is if what is left has no line end, or only a CR that an LF may yet follow. */
  public boolean advance() {
    int end = ByteWords.findEither(bytes, next, limit, LINE_FEEDS, RETURNS);
    if (end == limit || (bytes[end] == '\r' && end + 1 == limit)) {
      return false;
    }
    from = next;
    to = end;
    next = bytes[end] == '\r' && bytes[end + 1] == '\n' ? end + 2 : end + 1;
    return true;
  }

  public int from() {
    return from;
  }

  /** Where the line's end begins. */
  public int to() {
    return to;
  }

  /** Where the line after it begins. */
  public int next() {
    return next;
  }
}
