package io.rowview.engine.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LongDictionaryTest {
  @Property(tries = 40, seed = "1")
  void numbersKeysInOrderOfFirstAppearance(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 20_000) int distinct,
      @ForAll @IntRange(max = 48) int shift) {
    Random random = new Random(seed);
    long[] values = random.longs(30_000, 0, distinct).map(key -> key << shift).toArray();
    LongDictionary dictionary = new LongDictionary();
    int[] ids = new int[values.length + 1];

    for (int from = 0, to; from < values.length; from = to) {
      to = Math.min(values.length, from + random.nextInt(3000));
      dictionary.idsOf(values, from, to, ids, from + 1);
    }

    Map<Long, Integer> seen = new HashMap<>();
    assertThat(Arrays.copyOfRange(ids, 1, ids.length))
        .isEqualTo(
            Arrays.stream(values)
                .mapToInt(key -> seen.computeIfAbsent(key, unused -> seen.size()))
                .toArray());
  }
}
