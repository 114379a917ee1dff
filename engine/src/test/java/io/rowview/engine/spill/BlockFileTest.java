package io.rowview.engine.spill;

import static io.rowview.engine.spill.BlockFile.BLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockFileTest {
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Written(long position, byte[] bytes) {}

  @TempDir Path folder;

  private static Optional<SpillCipher> cipher() {
    return SpillCipher.of(new SparkConf(false).set("spark.io.encryption.enabled", "true"));
  }

  @Test
  void takesOnlyTheRoomOfWhatIsNotReleased() throws IOException {
    for (Optional<SpillCipher> cipher : List.of(Optional.<SpillCipher>empty(), cipher())) {
      Path path = folder.resolve("log");
      BlockFile log = new BlockFile(path.toFile(), cipher);
      Random random = new Random(1);
      Deque<Written> live = new ArrayDeque<>();
      for (int i = 0; i < 200; i++) {
        byte[] bytes = new byte[random.nextInt(i % 3 == 0 ? 2 * BLOCK : 100)];
        random.nextBytes(bytes);
        live.add(new Written(log.length(), bytes));
        log.append(bytes, 0, bytes.length);
        if (live.size() > 6) {
          Written oldest = live.remove();
          byte[] read = new byte[oldest.bytes().length];
          log.read(oldest.position(), read, 0, read.length);
          assertThat(Arrays.equals(read, oldest.bytes())).isTrue();
          log.release(oldest.position(), read.length);
        }
      }
      assertThat(log.length()).isGreaterThan(50L * BLOCK);
      assertThat(Files.size(path)).isLessThanOrEqualTo(7L * BLOCK);
      log.delete();
      assertThat(path).doesNotExist();
    }
  }

  @Test
  void neverEncryptsAReusedPlaceWithTheSameCounter() throws IOException {
    Path path = folder.resolve("log");
    BlockFile log = new BlockFile(path.toFile(), cipher());
    List<String> keyStreams = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      log.append(new byte[BLOCK], 0, BLOCK);
      byte[] file = Files.readAllBytes(path);
      assertThat(file.length).isEqualTo(BLOCK);
      keyStreams.add(Arrays.toString(Arrays.copyOf(file, 16)));
      log.release((long) i * BLOCK, BLOCK);
    }
    log.delete();
    assertThat(keyStreams).doesNotHaveDuplicates();
  }
}
