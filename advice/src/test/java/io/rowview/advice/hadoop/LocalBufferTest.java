package io.rowview.advice.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalBufferTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void aLocalFileIsWrittenLaterAndHasTheSameBytesAndChecksums() throws IOException {
    assertThat(onDiskHalfway("stock", false)).isPositive();
    assertThat(onDiskHalfway("enlarged", true)).isZero();

    assertThat(folder.resolve("enlarged")).hasSameBinaryContentAs(folder.resolve("stock"));
    assertThat(folder.resolve(".enlarged.crc"))
        .hasSameBinaryContentAs(folder.resolve(".stock.crc"));
  }

  @Test
  void anyOtherStreamIsLeftAsItIs() throws IOException {
    ByteArrayOutputStream store = new ByteArrayOutputStream();
    try (FSDataOutputStream stream = new FSDataOutputStream(store, null)) {
      LocalBuffer.enlarge(stream);
      stream.write(7);

      assertThat(store.toByteArray()).containsExactly(7);
    }
  }

  private long onDiskHalfway(String name, boolean enlarged) throws IOException {
    byte[] bytes = new byte[200_000];
    new Random(1).nextBytes(bytes);
    Path path = new Path(folder.resolve(name).toUri());
    try (FSDataOutputStream stream =
        FileSystem.getLocal(new Configuration()).create(path, false, 4096)) {
      stream.write(bytes, 0, 1000);
      stream.flush();
      stream.write(bytes, 1000, 2000);
      long before = Files.size(folder.resolve(name));
      if (enlarged) {
        LocalBuffer.enlarge(stream);
      }
      stream.write(bytes, 3000, 47_000);
      long written = Files.size(folder.resolve(name)) - before;
      stream.write(bytes, 50_000, 150_000);
      return written;
    }
  }
}
