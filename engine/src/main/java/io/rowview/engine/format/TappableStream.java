package io.rowview.engine.format;

import java.io.IOException;
import java.io.OutputStream;

/** Passes every call on unchanged, and shows the bytes to a tap once it has one. */
public final class TappableStream extends OutputStream implements FileStream {
  private final OutputStream target;
  private Tap tap = (bytes, from, count) -> {};

  public TappableStream(OutputStream target) {
    this.target = target;
  }

  @Override
  public void tap(Tap newTap) {
    tap = newTap;
  }

  @Override
  public String remainder() {
    return "the text";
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
