package io.rowview.engine.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class SpillCipherTest {
  private static SparkConf encrypting() {
    return new SparkConf(false).set("spark.io.encryption.enabled", "true");
  }

  @Property(tries = 200, seed = "7")
  void anyPartOfAFileDecryptsHoweverItWasCut(@ForAll long seed) {
    Random random = new Random(seed);
    SpillCipher cipher = SpillCipher.of(encrypting()).orElseThrow();
    long start = random.nextLong(1L << 40);
    byte[] plain = new byte[500];
    random.nextBytes(plain);
    byte[] file = plain.clone();
    int cut = random.nextInt(file.length);
    cipher.apply(start, file, 0, cut);
    cipher.apply(start + cut, file, cut, file.length - cut);
    assertThat(file).isNotEqualTo(plain);

    int from = random.nextInt(file.length);
    int to = random.nextInt(from, file.length);
    cipher.apply(start + from, file, from, to - from);

    assertThat(Arrays.copyOfRange(file, from, to)).isEqualTo(Arrays.copyOfRange(plain, from, to));
  }

  @Test
  void noTwoBlocksOrFilesAreEncryptedAlike() {
    byte[] zeros = new byte[2 * 4096];
    SpillCipher.of(encrypting()).orElseThrow().apply(0, zeros, 0, 4096);
    SpillCipher.of(encrypting()).orElseThrow().apply(0, zeros, 4096, 4096);

    assertThat(
            IntStream.range(0, zeros.length / 16)
                .mapToObj(i -> Arrays.toString(Arrays.copyOfRange(zeros, 16 * i, 16 * i + 16))))
        .doesNotHaveDuplicates();
  }

  @Test
  void aChosenCipherOrProviderIsLeftToSpark() {
    assertThat(SpillCipher.of(new SparkConf(false))).isEmpty();
    assertThat(
            SpillCipher.of(
                encrypting()
                    .set("spark.io.encryption.cipher.transformation", "AES/CBC/PKCS5Padding")))
        .isEmpty();
    assertThat(
            SpillCipher.of(
                encrypting().set("spark.io.encryption.commons.config.cipher.jce.provider", "BC")))
        .isEmpty();
  }
}
