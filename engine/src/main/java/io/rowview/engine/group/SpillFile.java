package io.rowview.engine.group;

import io.rowview.runtime.Log;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.storage.BlockId;
import org.jspecify.annotations.Nullable;

/**
 * Spilled pieces of all streams, in one file in Spark's local directories. Each piece is compressed
 * on its own, and is followed by its place, its size and the place of its stream's previous piece.
 * So memory holds one number a stream, however many spills.
 */
final class SpillFile {
  /** Writes a piece's bytes. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Bytes {@code start} up to {@code end} of the file, which hold {@code length} of a stream. */
  record Piece(long start, long end, long length) {}

  /** Below this, setting up a compressor costs more than it saves. */
  private static final int LEAST_COMPRESSED = 8 << 10;

  private static final int TRAILER = 3 * Long.BYTES;
  private static final int BUFFER = 64 << 10;

  /** Without a cipher for the whole file, each piece passes through Spark's encryption, if any. */
  private record Open(BlockId id, File path, RandomAccessFile file, Optional<SpillCipher> cipher) {}

  private @Nullable Open open;
  private byte[] pending = {};
  private int pendingLength;
  private long written;

  synchronized long length() {
    return written + pendingLength;
  }

  /** Returns the place of the new piece. */
  long append(long previous, long length, Content content) throws IOException {
    long start = length();
    OutputStream raw =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            put(bytes, from, count);
          }
        };
    SerializerManager streams = SparkEnv.get().serializerManager();
    OutputStream sealed = open().cipher().isPresent() ? raw : streams.wrapForEncryption(raw);
    try (OutputStream out =
        length < LEAST_COMPRESSED ? sealed : streams.wrapForCompression(open().id(), sealed)) {
      content.writeTo(out);
    }
    long end = length();
    raw.write(
        ByteBuffer.allocate(TRAILER).putLong(previous).putLong(start).putLong(length).array());
    return end;
  }

  /** A stream's pieces, first to last. */
  Deque<Piece> pieces(long last) throws IOException {
    Deque<Piece> pieces = new ArrayDeque<>();
    for (long end = last; end != RecordStream.NO_PIECE; ) {
      ByteBuffer trailer = ByteBuffer.allocate(TRAILER);
      get(end, trailer.array(), 0, TRAILER);
      long previous = trailer.getLong();
      pieces.addFirst(new Piece(trailer.getLong(), end, trailer.getLong()));
      end = previous;
    }
    return pieces;
  }

  InputStream read(Piece piece) throws IOException {
    InputStream raw =
        new InputStream() {
          private long position = piece.start();

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
          }

          @Override
          public int read(byte[] bytes, int from, int count) throws IOException {
            if (position == piece.end()) {
              return -1;
            }
            int part = (int) Math.min(count, piece.end() - position);
            get(position, bytes, from, part);
            position += part;
            return part;
          }
        };
    InputStream buffered =
        new BufferedInputStream(raw, (int) Math.min(BUFFER, piece.end() - piece.start() + 1));
    SerializerManager streams = SparkEnv.get().serializerManager();
    InputStream plain =
        open().cipher().isPresent() ? buffered : streams.wrapForEncryption(buffered);
    return piece.length() < LEAST_COMPRESSED
        ? plain
        : streams.wrapForCompression(open().id(), plain);
  }

  synchronized void delete() {
    Open known = open;
    open = null;
    if (known != null) {
      try {
        known.file().close();
        Files.deleteIfExists(known.path().toPath());
      } catch (IOException failure) {
        Log.warnOnce("spill file", "cannot delete " + known.path() + ": " + failure);
      }
    }
  }

  private synchronized Open open() throws IOException {
    if (open == null) {
      var block = SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock();
      Optional<SpillCipher> cipher = SpillCipher.of(SparkEnv.get().conf());
      open = new Open(block._1(), block._2(), new RandomAccessFile(block._2(), "rw"), cipher);
      pending = new byte[BUFFER];
    }
    return open;
  }

  private synchronized void put(byte[] bytes, int from, int count) throws IOException {
    open();
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, BUFFER - pendingLength);
      System.arraycopy(bytes, from + done, pending, pendingLength, part);
      pendingLength += part;
      done += part;
      if (pendingLength == BUFFER) {
        flush();
      }
    }
  }

  /** Not through a channel, which one interrupted reader would close for all. */
  private synchronized void get(long position, byte[] bytes, int from, int count)
      throws IOException {
    flush();
    open().file().seek(position);
    open().file().readFully(bytes, from, count);
    open().cipher().ifPresent(cipher -> cipher.apply(position, bytes, from, count));
  }

  private synchronized void flush() throws IOException {
    if (pendingLength > 0) {
      // A failed write may be tried again, so the pending bytes stay as they are.
      byte[] bytes = open().cipher().isPresent() ? pending.clone() : pending;
      open().cipher().ifPresent(cipher -> cipher.apply(written, bytes, 0, pendingLength));
      open().file().seek(written);
      open().file().write(bytes, 0, pendingLength);
      written += pendingLength;
      pendingLength = 0;
    }
  }
}
