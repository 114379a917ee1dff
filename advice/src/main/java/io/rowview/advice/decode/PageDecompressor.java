package io.rowview.advice.decode;

import io.rowview.engine.decode.SnappyPage;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.hadoop.codec.SnappyCodec;
import org.jspecify.annotations.Nullable;

/** Takes the sound Snappy pages of a column chunk, and leaves all others to parquet-java. */
@Serves(Patch.SCAN)
class PageDecompressor implements BytesInputDecompressor {
  private static final String HADOOP = "org.apache.parquet.hadoop.";
  private static final HostField DECOMPRESSOR =
      HostField.of(HADOOP + "ColumnChunkPageReadStore$ColumnChunkPageReader", "decompressor");
  private static final HostField CODEC =
      HostField.of(HADOOP + "CodecFactory$HeapBytesDecompressor", "codec");

  private final BytesInputDecompressor stock;

  PageDecompressor(BytesInputDecompressor stock) {
    this.stock = stock;
  }

  static void offerTo(Object pageReader, UnaryOperator<BytesInputDecompressor> wrapper) {
    if (DECOMPRESSOR.owner().isInstance(pageReader)
        && DECOMPRESSOR.getOrNull(pageReader) instanceof BytesInputDecompressor stock
        && stock.getClass() == CODEC.owner()
        && CODEC.getOrNull(stock) instanceof SnappyCodec codec
        && codec.getClass() == SnappyCodec.class) {
      DECOMPRESSOR.set(pageReader, wrapper.apply(stock));
    }
  }

  @Override
  public BytesInput decompress(BytesInput bytes, int size) throws IOException {
    byte[] page = tryDecompress(bytes, size);
    return page == null ? stock.decompress(bytes, size) : BytesInput.from(page);
  }

  byte @Nullable [] tryDecompress(BytesInput bytes, int size) throws IOException {
    ByteBuffer compressed = contentOf(bytes);
    int from = compressed.hasArray() ? compressed.arrayOffset() + compressed.position() : -1;
    return from < 0
        ? null
        : SnappyPage.decompress(compressed.array(), from, from + compressed.remaining(), size);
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
  static ByteBuffer contentOf(BytesInput bytes) throws IOException {
    ByteBufferInputStream stream = bytes.toInputStream();
    return stream.slice(stream.available());
  }
}
