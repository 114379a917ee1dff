package io.rowview.engine.spill;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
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

  /** Bytes {@code start} up to {@code end} of the log, which hold {@code length} of a stream. */
  record Piece(long start, long end, long length) {}

  /** Below this, setting up a compressor costs more than it saves. */
  private static final int LEAST_COMPRESSED = 8 << 10;

  private static final int TRAILER = 3 * Long.BYTES;

  /** Without a cipher for the whole file, each piece passes through Spark's encryption, if any. */
  private record Open(BlockId id, BlockFile log) {}

  private @Nullable Open open;

  synchronized long length() {
    return open == null ? 0 : open.log().length();
  }

  /** Returns the place of the new piece. */
  long append(long previous, long length, Content content) throws IOException {
    BlockFile log = open().log();
    long start = log.length();
    OutputStream raw =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int count) throws IOException {
            log.append(bytes, from, count);
          }
        };
    SerializerManager streams = SparkEnv.get().serializerManager();
    OutputStream sealed = log.isEncrypted() ? raw : streams.wrapForEncryption(raw);
    try (OutputStream out =
        length < LEAST_COMPRESSED ? sealed : streams.wrapForCompression(open().id(), sealed)) {
      content.writeTo(out);
    }
    long end = length();
    raw.write(
        ByteBuffer.allocate(TRAILER).putLong(previous).putLong(start).putLong(length).array());
    return end;
  }

  /** A stream's pieces, first to last. A draining caller cannot ask for them again. */
  Deque<Piece> pieces(long last, boolean draining) throws IOException {
    Deque<Piece> pieces = new ArrayDeque<>();
    for (long end = last; end != RecordStream.NO_PIECE; ) {
      ByteBuffer trailer = ByteBuffer.allocate(TRAILER);
      open().log().read(end, trailer.array(), 0, TRAILER);
      open().log().release(end, draining ? TRAILER : 0);
      long previous = trailer.getLong();
      pieces.addFirst(new Piece(trailer.getLong(), end, trailer.getLong()));
      end = previous;
    }
    return pieces;
  }

  /** Draining frees the piece's room as it is read, and the rest when it is closed. */
  InputStream read(Piece piece, boolean draining) throws IOException {
    BlockFile log = open().log();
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
            log.read(position, bytes, from, part);
            pass(part);
            return part;
          }

          @Override
          public void close() {
            pass(piece.end() - position);
          }

          private void pass(long count) {
            log.release(position, draining ? count : 0);
            position += count;
          }
        };
    InputStream buffered =
        new BufferedInputStream(
            raw, (int) Math.min(BlockFile.BLOCK, piece.end() - piece.start() + 1));
    SerializerManager streams = SparkEnv.get().serializerManager();
    InputStream plain = log.isEncrypted() ? buffered : streams.wrapForEncryption(buffered);
    return piece.length() < LEAST_COMPRESSED
        ? plain
        : streams.wrapForCompression(open().id(), plain);
  }

  synchronized void delete() {
    if (open != null) {
      open.log().delete();
      open = null;
    }
  }

  private synchronized Open open() throws IOException {
    if (open == null) {
      var block = SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock();
      open = new Open(block._1(), new BlockFile(block._2(), SpillCipher.of(SparkEnv.get().conf())));
    }
    return open;
  }
}
