package io.rowview.engine.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.junit.jupiter.api.Test;

class UnpackerTest {
  private static final int GROUPS = 12;
  private static final int START = 3;

  @Test
  void unpacksEveryWidthUpToTheEndOfAnArrayAsParquetJavaDoes() {
    Random random = new Random(1);
    for (int width = 1; width <= Integer.SIZE; width++) {
      byte[] bytes = new byte[START + GROUPS * width];
      random.nextBytes(bytes);
      int[] expected = new int[8 * GROUPS];
      for (int group = 0; group < GROUPS; group++) {
        Packer.LITTLE_ENDIAN
            .newBytePacker(width)
            .unpack8Values(ByteBuffer.wrap(bytes), START + group * width, expected, 8 * group);
      }
      int[] unpacked = new int[expected.length];
      Unpacker.unpack(bytes, START, width, GROUPS, unpacked);
      assertThat(unpacked).as("%d bits", width).isEqualTo(expected);
    }
  }
}
