package io.rowview.parquet.values;

import io.rowview.column.Column;
import io.rowview.parquet.levels.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;

/**
 * One leaf's values, taken many at a time. It stands in for parquet-java's own writer, which asks
 * it for sizes, for a page's bytes and for the dictionary page.
 */
public abstract class PageValues extends ValuesWriter {
  private static final ChunkSettings UNBOUND =
      new ChunkSettings(
          null,
          false,
          null,
          () -> {
            throw new IllegalStateException("no chunk has been started");
          });

  final PlainBuffer plain = new PlainBuffer();
  final Scratch scratch;
  ChunkSettings settings = UNBOUND;

  /** The values in this page, nulls aside. */
  int count;

  private int nulls;

  PageValues(Scratch scratch) {
    this.scratch = scratch;
  }

  public void startChunk(ChunkSettings chunk) {
    reset();
    settings = chunk;
  }

  /** Adds the selected values, and counts the entries that have none. */
  public final void add(Column column, Selection selection, int entries) {
    nulls += entries - selection.count;
    for (int done = 0; done < selection.count; done += Scratch.BLOCK) {
      int block = Math.min(Scratch.BLOCK, selection.count - done);
      if (selection.dense) {
        addBlock(column, selection.first + done, selection.first + done + block);
      } else {
        addBlock(scratch.gather(column, selection.positions, done, block), 0, block);
      }
    }
  }

  /** The bytes of this page's strings and binaries, without their lengths. */
  public long unencodedBytes() {
    return 0;
  }

  public long retainedBytes() {
    return plain.retainedBytes();
  }

  /** Adds no more than a block of adjacent values, none of them null. */
  abstract void addBlock(Column column, int from, int to);

  abstract BytesInput finishPage();

  /**
   * Shows the statistics this page's least and greatest value. The page is finished and has one.
   */
  abstract void addBounds(Statistics<?> statistics);

  /** parquet-java has fetched the page's statistics by now, but has not yet read them. */
  @Override
  public final BytesInput getBytes() {
    BytesInput bytes = finishPage();
    Statistics<?> statistics = settings.statistics().get();
    statistics.incrementNumNulls(nulls);
    if (count > 0) {
      addBounds(statistics);
    }
    return bytes;
  }

  @Override
  public long getBufferedSize() {
    return plain.size();
  }

  @Override
  public Encoding getEncoding() {
    return settings.splitsStreams() ? Encoding.BYTE_STREAM_SPLIT : Encoding.PLAIN;
  }

  @Override
  public void reset() {
    plain.clear();
    count = 0;
    nulls = 0;
  }

  @Override
  public final long getAllocatedSize() {
    return plain.size();
  }

  @Override
  public final String memUsageString(String prefix) {
    return prefix + " values: " + getAllocatedSize() + " bytes";
  }

  /** The plain bytes, or with split streams each value's first byte, then its second, and so on. */
  final BytesInput plainBytes() {
    if (!settings.splitsStreams() || count == 0) {
      return plain.toBytes();
    }
    ByteArrayOutputStream joined = new ByteArrayOutputStream(Math.toIntExact(plain.size()));
    try {
      plain.toBytes().writeAllTo(joined);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    byte[] whole = joined.toByteArray();
    byte[] split = new byte[whole.length];
    int width = whole.length / count;
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        split[stream * count + i] = whole[i * width + stream];
      }
    }
    return BytesInput.from(split);
  }
}
