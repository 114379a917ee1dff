package io.rowview.advice.decode;

import io.rowview.engine.decode.SnappyPage;
import io.rowview.engine.verify.Mismatch;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.hadoop.codec.SnappyCodec;

/** Takes the sound Snappy pages of a column chunk, and leaves all others to parquet-java. */
@Serves(Patch.SCAN)
final class PageDecompressor implements BytesInputDecompressor {
  private static final String HADOOP = "org.apache.parquet.hadoop.";
  private static final HostField DECOMPRESSOR =
      HostField.of(HADOOP + "ColumnChunkPageReadStore$ColumnChunkPageReader", "decompressor");
  private static final HostField CODEC =
      HostField.of(HADOOP + "CodecFactory$HeapBytesDecompressor", "codec");

  private final BytesInputDecompressor stock;
  private final boolean verifying;

  private PageDecompressor(BytesInputDecompressor stock, boolean verifying) {
    this.stock = stock;
    this.verifying = verifying;
  }

  static void offerTo(Object pageReader, boolean verifying) {
    if (DECOMPRESSOR.owner().isInstance(pageReader)
        && DECOMPRESSOR.getOrNull(pageReader) instanceof BytesInputDecompressor stock
        && stock.getClass() == CODEC.owner()
        && CODEC.getOrNull(stock) instanceof SnappyCodec codec
        && codec.getClass() == SnappyCodec.class) {
      DECOMPRESSOR.set(pageReader, new PageDecompressor(stock, verifying));
    }
  }

  @Override
  public BytesInput decompress(BytesInput bytes, int size) throws IOException {
    ByteBuffer compressed = contentOf(bytes);
    int from = compressed.hasArray() ? compressed.arrayOffset() + compressed.position() : -1;
    byte[] page =
        from < 0
            ? null
            : SnappyPage.decompress(compressed.array(), from, from + compressed.remaining(), size);
    if (page == null) {
      return stock.decompress(bytes, size);
    }
    if (verifying && !contentOf(stock.decompress(bytes, size)).equals(ByteBuffer.wrap(page))) {
      throw Mismatch.of("the task's input", "a Parquet page is decompressed into other bytes");
    }
    return BytesInput.from(page);
  }

  @Override
  public void decompress(ByteBuffer input, int inputSize, ByteBuffer output, int size)
      throws IOException {
    stock.decompress(input, inputSize, output, size);
  }

  @Override
  public void release() {
    stock.release();
  }

  /** Copies only a page that lies across two buffers. A chunk's pages can be read again. */
  private static ByteBuffer contentOf(BytesInput bytes) throws IOException {
    ByteBufferInputStream stream = bytes.toInputStream();
    return stream.slice(stream.available());
  }
}
