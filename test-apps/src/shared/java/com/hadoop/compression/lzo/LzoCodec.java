package com.hadoop.compression.lzo;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.DefaultCodec;

/**
 * A codec that writes down each piece that it is given, and compresses nothing. parquet-java finds
 * it under this name for {@code lzo}, which no Spark ships.
 */
public final class LzoCodec extends DefaultCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream target, Compressor unused) {
    return new CompressionOutputStream(target) {
      @Override
      public void write(int value) throws IOException {
        out.write(new byte[] {'!', (byte) value});
      }

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        out.write(
            ByteBuffer.allocate(Integer.BYTES + length)
                .putInt(length)
                .put(bytes, from, length)
                .array());
      }

      @Override
      public void finish() {}

      @Override
      public void resetState() {}
    };
  }
}
