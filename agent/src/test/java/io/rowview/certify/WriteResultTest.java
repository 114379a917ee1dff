package io.rowview.certify;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteResultTest {
  @TempDir private Path folder;

  @Test
  void onlyTheJobsUuidMayDiffer() throws IOException {
    WriteResult stock = written("abc", "p=1", "p=2");

    assertThat(difference(stock, written("abc", "p=1", "p=2"))).isEmpty();
    assertThat(difference(stock, written("abd", "p=1", "p=2")))
        .contains("p=1/part-UUID differs from stock's at byte 2");
    assertThat(difference(stock, written("abc", "p=1"))).contains("p=2/part-UUID is missing");
    assertThat(difference(stock, written("abc", "p=1", "p=2", "p=3")))
        .contains("stock has no file p=3/part-UUID");
  }

  @Test
  void comparesEveryFileOfANameThatAppendsShare() throws IOException {
    WriteResult stock = written("abc", "p=1", "p=1");

    assertThat(difference(stock, written("abc", "p=1", "p=1"))).isEmpty();
    assertThat(difference(stock, written("abc", "p=1")))
        .contains("p=1/part-UUID differs from stock's");
  }

  @Test
  void errorsMustHaveTheSameCauses() throws IOException {
    WriteResult stock = WriteResult.of(new RuntimeException(new IOException("task 1")));

    assertThat(difference(stock, WriteResult.of(new RuntimeException(new IOException("task 2")))))
        .isEmpty();
    assertThat(difference(stock, WriteResult.of(new RuntimeException()))).isPresent();
    assertThat(difference(stock, written("abc", "p=1")))
        .contains("it succeeded, and stock threw RuntimeException < IOException");
  }

  private static Optional<String> difference(WriteResult stock, WriteResult patched)
      throws IOException {
    return stock.difference(patched, UnaryOperator.identity());
  }

  private WriteResult written(String content, String... partitions) throws IOException {
    Path table = Files.createTempDirectory(folder, "table");
    for (String partition : partitions) {
      Path parent = Files.createDirectories(table.resolve(partition));
      Files.writeString(parent.resolve("part-" + UUID.randomUUID()), content);
    }
    return WriteResult.of(table);
  }
}
