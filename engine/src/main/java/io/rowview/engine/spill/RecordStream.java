package io.rowview.engine.spill;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stream of bytes in a {@link RecordStore}: a part that has been spilled, then a part in memory.
 */
public final class RecordStream {
  static final long NO_PIECE = -1;

  private static final long[] NO_EXTENTS = {};

  /** For each extent, its address as the task memory manager encodes it, then its length. */
  long[] extents = NO_EXTENTS;

  int extentCount;

  /** Those before this one have been read for the last time, and given back. */
  int firstExtent;

  /** Where the next byte goes, and how many fit there. */
  @Nullable Object base;

  long cursor;
  int room;

  long inMemory;

  /** The bytes before those in memory. */
  long spilled;

  /** The last piece in the spill file, which leads to the earlier ones. */
  long lastPiece = NO_PIECE;

  /** Where in the stream the first of those pieces starts. */
  long piecesStart;

  /** A stream of this many bytes, all of which have been spilled. */
  static RecordStream spilled(long lastPiece, long length) {
    RecordStream stream = new RecordStream();
    stream.lastPiece = lastPiece;
    stream.spilled = length;
    return stream;
  }

  public long length() {
    return spilled + inMemory;
  }

  void addExtent(long address, int length) {
    if (2 * extentCount == extents.length) {
      extents = Arrays.copyOf(extents, Math.max(4, 2 * extents.length));
    }
    extents[2 * extentCount] = address;
    extents[2 * extentCount++ + 1] = length;
    room = length;
  }

  /** Forgets the first extent, and all that was spilled before it. */
  void dropFirstExtent() {
    long length = Math.min(inMemory, extents[2 * firstExtent++ + 1]);
    inMemory -= length;
    spilled += length;
    dropPieces();
  }

  /** Forgets all that has been spilled so far. */
  void dropPieces() {
    piecesStart = spilled;
    lastPiece = NO_PIECE;
  }

  void spilledAs(long piece) {
    lastPiece = piece;
    spilled += inMemory;
    inMemory = 0;
    extents = NO_EXTENTS;
    extentCount = 0;
    firstExtent = 0;
    base = null;
    room = 0;
  }
}
