package io.rowview.logs;

import com.ning.compress.lzf.LZFInputStream;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;

/** Spark's codecs for event logs, none of them with native code. */
final class Codecs {
  private Codecs() {}

  /** As for Spark, the file's name gives the codec. */
  static InputStream decompressing(String fileName, InputStream file) throws IOException {
    String name = fileName.replaceFirst("\\.(inprogress|compact)$", "");
    InputStream buffered = new BufferedInputStream(file);
    return new Checked(
        switch (name.substring(name.lastIndexOf('.') + 1)) {
          case "zstd", "zst" -> new ZstdInputStream(buffered);
          case "lz4" ->
              LZ4BlockInputStream.newBuilder()
                  .withDecompressor(LZ4Factory.safeInstance().safeDecompressor())
                  .withStopOnEmptyBlock(false)
                  .build(buffered);
          case "lzf" -> new LZFInputStream(buffered);
          case "snappy" -> new SnappyBlocks(buffered);
          default -> buffered;
        });
  }

  /** The decompressors report damage in unchecked exceptions of their own. */
  private static final class Checked extends FilterInputStream {
    Checked(InputStream decompressed) {
      super(decompressed);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      try {
        return in.read(buffer, offset, length);
      } catch (RuntimeException damaged) {
        throw new IOException(
            "it is damaged, or not in the codec that its name gives (" + damaged.getMessage() + ")",
            damaged);
      }
    }
  }
}
