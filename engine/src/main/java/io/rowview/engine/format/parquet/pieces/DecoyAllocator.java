package io.rowview.engine.format.parquet.pieces;

import io.rowview.engine.column.RawArrays;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferAllocator;

/** Gives out buffers that all lie in one array, for bytes that nobody will read. */
public final class DecoyAllocator implements ByteBufferAllocator {
  /** Enough for the slabs of a page of the default size. */
  private static final int LARGEST_KEPT = 256 << 10;

  private byte[] decoy = {};

  @Override
  public ByteBuffer allocate(int size) {
    return ByteBuffer.wrap(atLeast(size), 0, size).slice();
  }

  @Override
  public void release(ByteBuffer buffer) {}

  @Override
  public boolean isDirect() {
    return false;
  }

  byte[] atLeast(int size) {
    if (size > decoy.length) {
      decoy = new byte[RawArrays.grown(decoy.length, size)];
    }
    return decoy;
  }

  void trim() {
    if (decoy.length > LARGEST_KEPT) {
      decoy = new byte[0];
    }
  }
}
