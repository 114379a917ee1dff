package io.rowview.engine.chunk;

import java.util.Optional;

/** The decompressed pages of one column chunk. Each method may fail in any way. */
public interface ChunkPages {
  /**
   * A page of Parquet's first version, whose levels are in runs, and whose values are plain or ids.
   *
   * @param bytes no longer than the page, and never changed
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Page(byte[] bytes, int count, boolean hasIds) {}

  Optional<Page> dictionary();

  boolean hasNext();

  Page next();
}
