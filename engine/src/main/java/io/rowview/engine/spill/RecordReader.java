package io.rowview.engine.spill;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.spill.SpillFile.Piece;
import io.rowview.engine.spill.segment.SegmentReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Reads a stream's records from the start. The stream may be spilled meanwhile, but not grow. */
public final class RecordReader implements AutoCloseable {
  private static final int BUFFER = 64 << 10;

  private final RecordStore store;
  private final RecordStream stream;
  private final long streamLength;
  private final boolean draining;

  /** The bytes of the stream that have reached the buffer. */
  private long position;

  private byte[] buffer;
  private int start;
  private int end;
  private int filled;

  private Deque<Piece> pieces = new ArrayDeque<>();
  private InputStream piece = InputStream.nullInputStream();
  private long pieceEnd;

  private int extent;
  private long extentStart;

  /**
   * A draining reader is the stream's last, on the task's thread, and frees memory and disk as it
   * goes.
   */
  public RecordReader(RecordStore store, RecordStream stream, boolean draining) {
    this.draining = draining;
    this.store = store;
    this.stream = stream;
    synchronized (store) {
      streamLength = stream.length();
    }
    buffer = new byte[(int) Math.min(streamLength, BUFFER) + SegmentReader.PADDING];
  }

  /** Moves to the next record, which holds until the next call. */
  public boolean next() {
    start = end;
    if (start == filled && position == streamLength) {
      return false;
    }
    require(Integer.BYTES);
    int length = Platform.getInt(buffer, (long) Platform.BYTE_ARRAY_OFFSET + start);
    start += Integer.BYTES;
    require(length);
    end = start + length;
    return true;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int length() {
    return end - start;
  }

  /** The number that the record starts with. */
  int number() {
    return RawArrays.getInt(buffer, start);
  }

  UnsafeRow point(UnsafeRow row, int skipped) {
    row.pointTo(buffer, (long) Platform.BYTE_ARRAY_OFFSET + start + skipped, length() - skipped);
    return row;
  }

  @Override
  public void close() {
    try {
      piece.close();
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  private void require(int bytes) {
    if (filled - start >= bytes) {
      return;
    }
    store.checkForKill();
    filled -= start;
    System.arraycopy(buffer, start, buffer, 0, filled);
    start = 0;
    buffer = RawArrays.atLeast(buffer, bytes + SegmentReader.PADDING);
    try {
      while (filled < bytes) {
        int read =
            read(
                (int)
                    Math.min(
                        buffer.length - SegmentReader.PADDING - filled, streamLength - position));
        filled += read;
        position += read;
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  private int read(int most) throws IOException {
    long lastPiece;
    synchronized (store) {
      if (position >= stream.spilled) {
        return readMemory(most);
      }
      lastPiece = stream.lastPiece;
    }
    if (position >= pieceEnd) {
      openPiece(lastPiece);
    }
    int read = piece.read(buffer, filled, (int) Math.min(most, pieceEnd - position));
    if (read < 0) {
      throw new EOFException("a spill file ends early");
    }
    return read;
  }

  private void openPiece(long lastPiece) throws IOException {
    if (pieces.isEmpty()) {
      pieces = store.file().pieces(lastPiece, draining);
      pieceEnd = stream.piecesStart;
      if (draining) {
        stream.dropPieces();
      }
    }
    Piece next;
    do {
      next = pieces.removeFirst();
      pieceEnd += next.length();
    } while (pieceEnd <= position);
    piece.close();
    piece = store.file().read(next, draining);
    IOUtils.skipFully(piece, position - (pieceEnd - next.length()));
  }

  private int readMemory(int most) {
    long within = position - stream.spilled - extentStart;
    long extentLength = stream.extents[2 * extent + 1];
    int length = (int) Math.min(most, extentLength - within);
    store.copy(stream.extents[2 * extent], within, buffer, filled, length);
    if (within + length == extentLength || position + length == streamLength) {
      extent++;
      if (draining) {
        store.recycleFirstExtent(stream);
      } else {
        extentStart += extentLength;
      }
    }
    return length;
  }
}
