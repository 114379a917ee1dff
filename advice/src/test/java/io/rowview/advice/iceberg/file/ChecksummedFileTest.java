package io.rowview.advice.iceberg.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.PositionOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksummedFileTest {
  @TempDir Path folder;

  private final ChecksummedFile twin = new ChecksummedFile("file");

  @Test
  void hasTheBytesThatItWasGivenHoweverTheyWereCut() throws IOException {
    try (PositionOutputStream stream = twin.createOrOverwrite()) {
      stream.write(1);
      stream.write(new byte[] {9, 2, 3, 9}, 1, 2);
      assertThat(stream.getPos()).isEqualTo(3);
    }
    assertThat(hasBytes(1, 2, 3)).isTrue();
  }

  @Test
  void tellsOtherBytesAnotherOrderAndAnotherLength() throws IOException {
    twin.create().write(new byte[] {1, 2, 3});

    assertThat(hasBytes(1, 2, 4)).isFalse();
    assertThat(hasBytes(2, 1, 3)).isFalse();
    assertThat(hasBytes(1, 2)).isFalse();
    assertThat(hasBytes(1, 2, 3, 0)).isFalse();
  }

  private boolean hasBytes(int... values) throws IOException {
    Path real = folder.resolve("file");
    try (OutputStream stream = Files.newOutputStream(real)) {
      for (int value : values) {
        stream.write(value);
      }
    }
    return twin.hasBytesOf(org.apache.iceberg.Files.localInput(real.toFile()));
  }
}
