package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.PresentValues;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import io.rowview.engine.memory.Budget;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * One leaf's values, taken many at a time. Its sizes and pages are those of parquet-java's own
 * writer.
 */
public abstract class PageValues {
  final PlainBuffer plain;
  final Scratch scratch;
  private @Nullable ChunkSettings settings;
  private @Nullable PageCutter plainCutter;

  /** parquet-java's writer, where that takes the place of the plain page. */
  @Nullable ValuesWriter delegate;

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
    ChunkSettings.VersionTwo writers = chunk.versionTwo();
    delegate = writers == null ? null : delegateAmong(writers);
  }

  /** Without a dictionary of our own, all is left to parquet-java's writer. */
  @Nullable ValuesWriter delegateAmong(ChunkSettings.VersionTwo writers) {
    return writers.whole();
  }

  /** Whether parquet-java's writer may hold values that its size does not count yet. */
  public final boolean delegates() {
    return delegate != null;
  }

  /** Lets go of the chunk, and of all that the budget has no room for. */
  public void endChunk() {
    delegate = null;
    startPage();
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
  public final void add(Column column, PresentValues selection, int entries) {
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

  /** Throws what adding this value would, and adds nothing. The column has no dictionary. */
  public void check(Column column, int position) {}

  /** The bytes of this page's strings and binaries, without their lengths. */
  public long unencodedBytes() {
    return 0;
  }

  /** Adds no more than a block of adjacent values, none of them null. */
  abstract void addBlock(Column column, int from, int to);

  abstract BytesInput encode();

  /** This page's least and greatest value. The page has been encoded, and has a value. */
  abstract List<?> bounds();

  public final EncodedPage finishPage() {
    BytesInput bytes = encode();
    return new EncodedPage(bytes, nulls, count > 0 ? bounds() : List.of());
  }

  /** The size that parquet-java reckons for the page so far. */
  public long bufferedSize() {
    return delegate == null ? plain.size() : delegate.getBufferedSize();
  }

  public final long plainSize() {
    return plain.size();
  }

  /** That of the page which has just been finished. */
  public Encoding encoding() {
    if (delegate != null) {
      return delegate.getEncoding();
    }
    return settings().splitsStreams() ? Encoding.BYTE_STREAM_SPLIT : Encoding.PLAIN;
  }

  public void startPage() {
    if (delegate != null) {
      delegate.reset();
    }
    plain.clear();
    count = 0;
    nulls = 0;
  }

  /** Nothing if no page has used a dictionary, or if its page has been taken already. */
  public @Nullable DictionaryPage takeDictionaryPage() {
    return delegate == null ? null : delegate.toDictPageAndClose();
  }

  public final void resetDictionary() {
    if (delegate != null) {
      delegate.resetDictionary();
    }
  }

  /** Where values of one width go in the plain buffer's slab. {@link #handOn} must see each. */
  final int place(int length) {
    return delegate == null ? plain.claim(length) : plain.borrow(length);
  }

  /** Shows a value in the slab to the bloom filter and the delegate. */
  final void handOn(int at, int width) {
    BloomFilter filter = settings().bloomFilter();
    if (filter != null) {
      filter.insertHash(filter.hash(Binary.fromReusedByteArray(plain.slab(), at, width)));
    }
    if (delegate != null) {
      delegate.writeBytes(Binary.fromReusedByteArray(plain.slab(), at, width));
    }
  }

  /** The page's values of one width, plain or split into streams. */
  final BytesInput fixedWidthPage(int width, boolean bytewise) {
    if (delegate != null) {
      return delegate.getBytes();
    }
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
