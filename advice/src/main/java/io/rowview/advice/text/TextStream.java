package io.rowview.advice.text;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.TappableStream;
import java.io.FilterOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** The stream beneath the character writer of a text file, which the encoder may also write to. */
final class TextStream extends FilterOutputStream {
  /** The JDK's character writer ends a piece up to three bytes before its largest buffer's end. */
  private static final int FULL_PIECE = 8192 - 3;

  private final boolean compressed;
  private final Consumer<TextStream> whenClosed;
  private boolean draining;
  private boolean hadFullPiece;

  TextStream(OutputStream target, boolean compressed, Consumer<TextStream> whenClosed) {
    super(new TappableStream(target));
    this.whenClosed = whenClosed;
    this.compressed = compressed;
  }

  FileStream tappable() {
    return (TappableStream) out;
  }

  /** Some codecs give other bytes if their input is cut differently. */
  boolean isCompressed() {
    return compressed;
  }

  /** From Java 19 on, the character writer's buffer grows with the writes that it gets. */
  boolean hasHadFullPiece() {
    return hadFullPiece;
  }

  /** Takes what a writer above holds. The file system sees no flush, which could cost a request. */
  void drain(Flushable writer) throws IOException {
    draining = true;
    try {
      writer.flush();
    } finally {
      draining = false;
    }
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    hadFullPiece |= count >= FULL_PIECE;
    out.write(bytes, from, count);
  }

  @Override
  public void flush() throws IOException {
    if (!draining) {
      out.flush();
    }
  }

  @Override
  public void close() throws IOException {
    whenClosed.accept(this);
    out.close();
  }
}
