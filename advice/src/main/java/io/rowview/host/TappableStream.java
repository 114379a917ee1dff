package io.rowview.host;

import java.io.IOException;
import java.io.OutputStream;

/** Passes every call on unchanged, and shows the bytes to a tap once it has one. */
public final class TappableStream extends OutputStream {
  private final OutputStream target;
  private FileStream.Tap tap = (bytes, from, count) -> {};

  public TappableStream(OutputStream target) {
    this.target = target;
  }

  void tap(FileStream.Tap newTap) {
    tap = newTap;
  }

  @Override
  public void write(int value) throws IOException {
    tap.accept(new byte[] {(byte) value}, 0, 1);
    target.write(value);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    tap.accept(bytes, from, count);
    target.write(bytes, from, count);
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }

  @Override
  public void close() throws IOException {
    target.close();
  }
}
