package io.rowview.matrix;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Sums up the files that are read through it, whatever their order. */
final class ChecksummedFiles implements ClassFiles {
  private final ClassFiles files;
  private final Map<String, Long> sums = new HashMap<>();

  ChecksummedFiles(ClassFiles files) {
    this.files = files;
  }

  @Override
  public Optional<byte[]> resource(String path) {
    Optional<byte[]> content = files.resource(path);
    if (content.isPresent()) {
      // The processor computes both, and together they give 64 bits.
      int one = crc(new CRC32(), content.get());
      int other = crc(new CRC32C(), content.get());
      sums.put(path, new Hash().add(one).add(other).add(path).asLong());
    }
    return content;
  }

  long sum() {
    long sum = 0;
    for (long file : sums.values()) {
      sum += file;
    }
    return sum;
  }

  private static int crc(Checksum crc, byte[] content) {
    crc.update(content);
    return (int) crc.getValue();
  }
}
