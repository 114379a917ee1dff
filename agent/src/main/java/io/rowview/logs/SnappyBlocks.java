package io.rowview.logs;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The stream that snappy-java writes: a header, then blocks that each follow their length. */
final class SnappyBlocks extends InputStream {
  private static final int START_OF_HEADER = 0x82534e41;
  private static final int REST_OF_HEADER = 12;
  private static final int LARGEST_BLOCK = 32 << 20;

  private final DataInputStream file;
  private InputStream block = InputStream.nullInputStream();

  /** The file must support marks. */
  SnappyBlocks(InputStream file) {
    this.file = new DataInputStream(file);
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? block.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return hasMore() ? block.read(buffer, offset, length) : -1;
  }

  private boolean hasMore() throws IOException {
    while (block.available() == 0) {
      file.mark(1);
      if (file.read() < 0) {
        return false;
      }
      file.reset();
      int length = file.readInt();
      if (length == START_OF_HEADER) {
        file.readFully(new byte[REST_OF_HEADER]);
      } else {
        byte[] packed = allocate(length);
        file.readFully(packed);
        byte[] plain = allocate(SnappyDecompressor.getUncompressedLength(packed, 0));
        new SnappyDecompressor().decompress(packed, 0, length, plain, 0, plain.length);
        block = new ByteArrayInputStream(plain);
      }
    }
    return true;
  }

  private static byte[] allocate(int length) throws IOException {
    if (length < 0 || length > LARGEST_BLOCK) {
      throw new IOException("a block of snappy claims " + length + " bytes");
    }
    return new byte[length];
  }
}
