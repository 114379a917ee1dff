package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.engine.column.RawArrays;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.codec.NonBlockedCompressorStream;
import org.apache.parquet.hadoop.codec.SnappyCodec;
import org.apache.parquet.hadoop.codec.SnappyCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Runs parquet-java's own Snappy compressor without the streams around it, which allocate a buffer
 * for each page and copy its output twice. A Snappy page is one raw block, so they add no byte.
 */
@Serves(Patch.PARQUET)
@SuppressWarnings("deprecation") // The page writer of parquet-java 1.13 takes no other class.
final class PageCompressor extends CodecFactory.BytesCompressor {
  private static final String HADOOP = "org.apache.parquet.hadoop.";
  private static final String STOCK = HADOOP + "CodecFactory$HeapBytesCompressor";
  private static final HostField PAGE_WRITER =
      HostField.of(ParquetGeneration.COLUMN_WRITER, "pageWriter");
  private static final HostField PAGE_COMPRESSOR =
      HostField.of(HADOOP + "ColumnChunkPageWriteStore$ColumnChunkPageWriter", "compressor");
  private static final HostField CODEC = HostField.of(STOCK, "codec");
  private static final HostField SNAPPY = HostField.of(STOCK, "compressor");
  private static final HostField OUTPUT = HostField.of(STOCK, "compressedOutBuffer");

  private final BytesInputCompressor stock;
  private final Compressor snappy;
  private final Output output;

  private PageCompressor(BytesInputCompressor stock) {
    this.stock = stock;
    this.snappy = (Compressor) SNAPPY.get(stock);
    this.output = OUTPUT.get(stock) instanceof Output shared ? shared : new Output();
    OUTPUT.set(stock, output);
  }

  /** Leaves every other codec as it is. A file's codec is examined once. */
  static void offerTo(ColumnWriter column) {
    Object pages = PAGE_WRITER.get(column);
    if (PAGE_COMPRESSOR.owner().isInstance(pages)
        && PAGE_COMPRESSOR.getOrNull(pages) instanceof BytesInputCompressor stock
        && stock.getClass() == CODEC.owner()
        && (OUTPUT.getOrNull(stock) instanceof Output || hasPlainSnappy(stock))) {
      PAGE_COMPRESSOR.set(pages, new PageCompressor(stock));
    }
  }

  /** A vendor's codec may have another compressor or none, or do its work in its own stream. */
  private static boolean hasPlainSnappy(BytesInputCompressor stock) {
    if (!(CODEC.getOrNull(stock) instanceof SnappyCodec codec
        && codec.getClass() == SnappyCodec.class
        && SNAPPY.getOrNull(stock) instanceof SnappyCompressor snappy
        && snappy.getClass() == SnappyCompressor.class)) {
      return false;
    }
    snappy.reset();
    try (OutputStream stream = codec.createOutputStream(OutputStream.nullOutputStream(), snappy)) {
      return stream.getClass() == NonBlockedCompressorStream.class;
    } catch (IOException | RuntimeException leftToTheFirstPage) {
      return false;
    }
  }

  /** As with stock's, the result is good until the file's next page is compressed. */
  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    snappy.reset();
    page.writeAllTo(
        new OutputStream() {
          @Override
          public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            if (length > 0) {
              snappy.setInput(bytes, from, length);
            }
          }
        });
    snappy.finish();
    return output.drain(snappy);
  }

  @Override
  public CompressionCodecName getCodecName() {
    return stock.getCodecName();
  }

  @Override
  public void release() {
    stock.release();
  }

  /** Takes the place of the one buffer that a file's columns share, and so costs no more memory. */
  private static final class Output extends ByteArrayOutputStream {
    private static final int LEAST_ROOM = 4 << 10;

    /** A byte stays spare, so that nothing can take the array for the page's own and keep it. */
    BytesInput drain(Compressor compressor) throws IOException {
      int size = 0;
      while (!compressor.finished()) {
        buf = RawArrays.atLeast(buf, Math.addExact(size, LEAST_ROOM));
        size += compressor.compress(buf, size, buf.length - size - 1);
      }
      return BytesInput.from(buf, 0, size);
    }
  }
}
