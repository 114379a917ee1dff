package io.rowview.engine.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.xerial.snappy.Snappy;

/** The oracle is the native library that parquet-java calls. */
class SnappyPageTest {
  @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
  void takesWhatSnappyWrites(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] page = page(random, 1 + random.nextInt(1 << random.nextInt(19)));
    byte[] block = Snappy.compress(page);
    int from = random.nextInt(5);
    byte[] chunk = new byte[from + block.length + random.nextInt(3) * 9];
    random.nextBytes(chunk);
    System.arraycopy(block, 0, chunk, from, block.length);

    assertThat(SnappyPage.decompress(chunk, from, from + block.length, page.length))
        .isEqualTo(page);
  }

  @Property(tries = 300, seed = "2", shrinking = ShrinkingMode.OFF)
  void givesUpOnACorruptBlockOrAgreesWithSnappy(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] page = page(random, 1 + random.nextInt(2000));
    byte[] sound = Snappy.compress(page);
    int refused = 0;
    for (int i = 0; i < 100; i++) {
      byte[] block = Arrays.copyOf(sound, Math.max(1, sound.length + (i % 4 == 0 ? i % 7 - 3 : 0)));
      block[random.nextInt(block.length)] = (byte) (i % 3 == 0 ? 0 : random.nextInt());
      byte[] own = SnappyPage.decompress(block, 0, block.length, page.length);
      if (own == null) {
        refused++;
      } else {
        assertThat(own).isEqualTo(Snappy.uncompress(block));
      }
    }
    assertThat(refused).isPositive();
  }

  /** Snappy's compressor writes only some of these, and other writers may write any. */
  @Example
  void takesEveryLengthOfCopyFromEveryShortDistanceUpToTheEnd() throws IOException {
    for (int tag = 0; tag < 256; tag++) {
      boolean near = tag % 4 == 1;
      if (near || tag % 4 == 2) {
        for (int distance = 1; distance <= 66; distance++) {
          for (int after : new int[] {0, 1, 15, 16, 63, 64, 65, 80, 81, 200}) {
            byte[] block = blockWithCopy(tag, near, distance, after);
            byte[] page = Snappy.uncompress(block);
            assertThat(SnappyPage.decompress(block, 0, block.length, page.length)).isEqualTo(page);
          }
        }
      }
    }
  }

  @Example
  void givesUpOnAnotherSizeBeforeItTakesTheMemory() throws IOException {
    byte[] block = Snappy.compress(new byte[300]);
    byte[] boastful = {-1, -1, -1, -1, 7, 0, 42};

    for (int size : new int[] {-1, 0, 299, 301}) {
      assertThat(SnappyPage.decompress(block, 0, block.length, size)).isNull();
    }
    assertThat(SnappyPage.decompress(boastful, 0, boastful.length, Integer.MAX_VALUE)).isNull();
  }

  private static byte[] blockWithCopy(int tag, boolean near, int distance, int after) {
    int before = 2048;
    int size = before + (near ? 4 + tag / 4 % 8 : 1 + tag / 4) + after;
    Random random = new Random(tag);
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    block.write(size | 0x80);
    block.write(size >> 7);
    writeLiterals(block, before - 2, random);
    // After a short literal, a copy takes the path that moves whole words.
    block.writeBytes(new byte[] {1 << 2, 7, 9, (byte) tag, (byte) distance});
    if (!near) {
      block.write(0);
    }
    writeLiterals(block, after, random);
    return block.toByteArray();
  }

  private static void writeLiterals(ByteArrayOutputStream block, int count, Random random) {
    for (int left = count; left > 0; left -= 60) {
      byte[] literal = new byte[Math.min(left, 60)];
      random.nextBytes(literal);
      block.write((literal.length - 1) << 2);
      block.writeBytes(literal);
    }
  }

  /** Noise and repeats, of lengths and distances at every scale. */
  private static byte[] page(Random random, int size) {
    byte[] page = new byte[size];
    random.nextBytes(page);
    for (int at = 1; at < size; at += random.nextInt(1 << random.nextInt(10))) {
      int distance = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(17)));
      for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(9)));
          at < end;
          at++) {
        page[at] = page[at - distance];
      }
    }
    return page;
  }
}
