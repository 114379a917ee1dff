package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.ChunkPages;
import io.rowview.engine.chunk.Undecodable;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.jspecify.annotations.Nullable;

/**
 * A row group whose pages can be read more than once. parquet-java's reader of a chunk gives each
 * page up as it decompresses it, so its queue is emptied, and gets one page for each read.
 */
@Serves(Patch.ICEBERG)
final class RowGroupPages implements PageReadStore {
  private static final String CHUNK =
      "org.apache.parquet.hadoop.ColumnChunkPageReadStore$ColumnChunkPageReader";
  private static final HostField QUEUE = HostField.of(CHUNK, "compressedPages");
  private static final HostField DECRYPTOR = HostField.of(CHUNK, "blockDecryptor");
  private static final HostField OFFSETS = HostField.of(CHUNK, "offsetIndex");

  private final PageReadStore stock;
  private final Map<ColumnDescriptor, List<DataPage>> compressed = new HashMap<>();

  RowGroupPages(PageReadStore stock) {
    this.stock = stock;
  }

  /** False if its reader counts the pages, as it does to decrypt them. */
  static boolean canRepeat(PageReader chunk) {
    return chunk.getClass() == QUEUE.owner()
        && DECRYPTOR.getOrNull(chunk) == null
        && OFFSETS.getOrNull(chunk) == null;
  }

  /** Each call begins at the chunk's first page. */
  @Override
  public Cursor getPageReader(ColumnDescriptor column) {
    PageReader chunk = stock.getPageReader(column);
    Queue<DataPage> queue = queueOf(chunk);
    List<DataPage> pages = compressed.computeIfAbsent(column, unused -> List.copyOf(queue));
    return new Cursor(column, chunk, queue, pages.iterator());
  }

  /** parquet-java's own row group, as it was. This one must not be used again. */
  PageReadStore restored() {
    compressed.forEach(
        (column, pages) -> {
          Queue<DataPage> queue = queueOf(stock.getPageReader(column));
          queue.clear();
          queue.addAll(pages);
        });
    return stock;
  }

  @Override
  public long getRowCount() {
    return stock.getRowCount();
  }

  @Override
  public Optional<Long> getRowIndexOffset() {
    return stock.getRowIndexOffset();
  }

  /** Its pages can be taken as parquet-java's or as ours. */
  record Cursor(
      ColumnDescriptor column,
      PageReader chunk,
      Queue<DataPage> queue,
      java.util.Iterator<DataPage> pages)
      implements PageReader, ChunkPages {
    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
      return chunk.readDictionaryPage();
    }

    @Override
    public long getTotalValueCount() {
      return chunk.getTotalValueCount();
    }

    @Override
    public @Nullable DataPage readPage() {
      queue.clear();
      if (pages.hasNext()) {
        queue.add(pages.next());
      }
      return chunk.readPage();
    }

    @Override
    public Optional<Page> dictionary() {
      DictionaryPage page = readDictionaryPage();
      Undecodable.unless(
          page == null
              || page.getEncoding() == Encoding.PLAIN
              || page.getEncoding().name().equals("PLAIN_DICTIONARY"),
          "another encoding");
      return Optional.ofNullable(page)
          .map(found -> new Page(bytesOf(found.getBytes()), found.getDictionarySize(), false));
    }

    @Override
    public boolean hasNext() {
      return pages.hasNext();
    }

    @Override
    public Page next() {
      DataPageV1 page = (DataPageV1) Objects.requireNonNull(readPage());
      Encoding values = page.getValueEncoding();
      Undecodable.unless(
          (values == Encoding.PLAIN || values.usesDictionary())
              && isInRuns(page.getRlEncoding(), column.getMaxRepetitionLevel())
              && isInRuns(page.getDlEncoding(), column.getMaxDefinitionLevel()),
          "another encoding");
      return new Page(bytesOf(page.getBytes()), page.getValueCount(), values.usesDictionary());
    }
  }

  @SuppressWarnings("unchecked") // As parquet-java declares it.
  private static Queue<DataPage> queueOf(PageReader chunk) {
    return (Queue<DataPage>) QUEUE.get(chunk);
  }

  /** Levels that are all 0 take no bytes, and are still said to be packed. */
  private static boolean isInRuns(Encoding encoding, int highest) {
    return encoding == Encoding.RLE || (highest == 0 && encoding.name().equals("BIT_PACKED"));
  }

  @SuppressWarnings("deprecation") // Its successor is only in later versions.
  private static byte[] bytesOf(BytesInput page) {
    try {
      return page.toByteArray();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
