package io.rowview.advice.iceberg.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** A file that keeps only a checksum of its bytes. */
final class ChecksummedFile implements OutputFile {
  private final String location;
  private final CRC32C checksum = new CRC32C();
  private long length;

  ChecksummedFile(String location) {
    this.location = location;
  }

  /** Reads the other file back from its store. */
  boolean hasBytesOf(InputFile other) throws IOException {
    CRC32C found = new CRC32C();
    try (InputStream stream = other.newStream()) {
      long read =
          stream.transferTo(new CheckedOutputStream(OutputStream.nullOutputStream(), found));
      return read == length && found.getValue() == checksum.getValue();
    }
  }

  @Override
  public PositionOutputStream create() {
    return new PositionOutputStream() {
      @Override
      public long getPos() {
        return length;
      }

      @Override
      public void write(int value) {
        checksum.update(value);
        length++;
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        checksum.update(bytes, from, count);
        length += count;
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    return create();
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public InputFile toInputFile() {
    throw new UnsupportedOperationException("a twin's bytes are not kept");
  }
}
