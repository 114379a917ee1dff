package io.rowview.parquet.values;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.parquet.levels.Selection;
import io.rowview.parquet.pieces.PageCutter;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.jspecify.annotations.Nullable;

/**
 * One leaf's values, taken many at a time. It stands in for parquet-java's own writer, which asks
 * it for sizes, for a page's bytes and for the dictionary page.
 */
public abstract class PageValues extends ValuesWriter {
  final PlainBuffer plain;
  final Scratch scratch;
  private @Nullable ChunkSettings settings;
  private @Nullable PageCutter plainCutter;

  /** The values in this page, nulls aside. */
  int count;

  private int nulls;

  PageValues(Scratch scratch, Budget budget) {
    this.scratch = scratch;
    this.plain = new PlainBuffer(budget);
  }

  public void startChunk(ChunkSettings chunk) {
    endChunk();
    settings = chunk;
  }

  /** Lets go of the chunk, and of all that the budget has no room for. */
  public void endChunk() {
    reset();
    settings = null;
    plainCutter = null;
  }

  final ChunkSettings settings() {
    return Objects.requireNonNull(settings, "no chunk has been started");
  }

  /** Follows the chunk's plain pages. */
  final PageCutter plainCutter() {
    if (plainCutter == null) {
      plainCutter = settings().cutters().ofPlainValues();
    }
    return plainCutter;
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
    Statistics<?> statistics = settings().statistics().get();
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
    return settings().splitsStreams() ? Encoding.BYTE_STREAM_SPLIT : Encoding.PLAIN;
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

  /** The page's values of one width, plain or split into streams. */
  final BytesInput fixedWidthPage(int width, boolean bytewise) {
    if (!settings().splitsStreams()) {
      return plain.cut(piecesOf(plainCutter(), count, width, bytewise));
    }
    if (plainCutter == null) {
      plainCutter = settings().cutters().ofSplitStream(width);
    }
    int[] pieces = piecesOf(plainCutter, count, 1, true);
    byte[] split = plain.splitIntoStreams(width);
    return BytesInput.concat(
        IntStream.range(0, width)
            .mapToObj(stream -> PageCutter.cut(split, stream * count, pieces))
            .toList());
  }

  static int[] piecesOf(PageCutter cutter, int values, int width, boolean bytewise) {
    if (bytewise) {
      cutter.addBytes((long) values * width);
    } else {
      cutter.addArrays(values, width);
    }
    return cutter.finish();
  }
}
