package io.rowview.engine.decode;

/** The unread part of one section of a page. */
public final class PageBytes {
  final byte[] array;
  final int end;
  int at;

  public PageBytes(byte[] array, int start, int length) {
    this.array = array;
    this.at = start;
    this.end = start + length;
  }

  public int left() {
    return end - at;
  }
}
