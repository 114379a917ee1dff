package io.rowview.engine.format.parquet.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ScratchTest {
  @Property(tries = 200, seed = "1")
  void dropsOnlyRepeatsHoweverLateTheLastIdAppears(@ForAll long seed) {
    Random random = new Random(seed);
    Scratch scratch = new Scratch();
    for (int page = 0; page < 5; page++) {
      int size = 2 + random.nextInt(1 << random.nextInt(11));
      int rare = random.nextBoolean() ? size - 1 : random.nextInt(size);
      int count = size + 1 + random.nextInt(20_000);
      int[] ids = random.ints(count, 1, size).map(step -> (rare + step) % size).toArray();
      if (random.nextInt(4) > 0) {
        ids[random.nextBoolean() ? count - 1 : random.nextInt(count)] = rare;
      }
      int[] expected = Arrays.stream(ids).distinct().sorted().toArray();

      int left = scratch.dropRepeats(ids, count, size);

      assertThat(Arrays.copyOf(ids, left)).isEqualTo(expected);
    }
  }
}
