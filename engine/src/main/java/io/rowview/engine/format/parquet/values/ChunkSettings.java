package io.rowview.engine.format.parquet.values;

import io.rowview.engine.format.parquet.pieces.PageCutters;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/**
 * What parquet-java has set up for one column chunk.
 *
 * @param dictionary present if the chunk starts out dictionary-encoded
 * @param splitsStreams whether BYTE_STREAM_SPLIT takes the place of PLAIN
 * @param versionTwo present if the chunk has v2 pages
 */
public record ChunkSettings(
    @Nullable Dictionary dictionary,
    boolean splitsStreams,
    @Nullable BloomFilter bloomFilter,
    PageCutters cutters,
    @Nullable VersionTwo versionTwo) {
  /**
   * parquet-java's own writers of values in v2 pages. Its delta encodings pad a block with what is
   * left of earlier ones, and gain little from columns, so those writers are fed.
   *
   * @param direct the one that takes values where no dictionary does
   */
  public record VersionTwo(ValuesWriter whole, ValuesWriter direct) {}

  /**
   * A chunk's dictionary.
   *
   * @param stockTable gives parquet-java's own empty table of floats or doubles
   */
  public record Dictionary(int maxBytes, Supplier<Map<Number, Integer>> stockTable) {}
}
