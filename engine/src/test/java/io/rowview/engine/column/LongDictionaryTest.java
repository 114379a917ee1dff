package io.rowview.engine.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LongDictionaryTest {
  @Property(tries = 40, seed = "1")
  void numbersKeysInOrderOfFirstAppearance(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 20_000) int distinct,
      @ForAll @IntRange(max = 48) int shift) {
    Random random = new Random(seed);
    long[] values = random.longs(30_000, 0, distinct).map(key -> key << shift).toArray();

    assertNumbersByFirstAppearance(new LongDictionary(), values, random);
  }

  @Property(tries = 200, seed = "2")
  void keysThatAscendAtFirstAreNumberedAlikeAlsoAfterAClear(@ForAll long seed) {
    Random random = new Random(seed);
    LongDictionary dictionary = new LongDictionary();
    for (int chunk = 0; chunk < 5; chunk++) {
      long[] pool = random.longs(1 + random.nextInt(1 << random.nextInt(13))).toArray();
      pool[0] = random.nextBoolean() ? Long.MIN_VALUE : 0;
      pool[pool.length - 1] = random.nextBoolean() ? Long.MAX_VALUE : -1;
      int count = random.nextInt(1 << random.nextInt(14));
      long[] values = random.ints(count, 0, pool.length).mapToLong(i -> pool[i]).toArray();
      Arrays.sort(values, 0, random.nextBoolean() ? count : random.nextInt(count + 1));

      assertNumbersByFirstAppearance(dictionary, values, random);
      dictionary.clear();
    }
  }

  @Test
  void ascendingKeysGetATableOnlyWhenOneIsLookedUp() {
    long[] values = LongStream.range(0, 20_000).map(i -> i / 2).toArray();
    LongDictionary dictionary = new LongDictionary();

    dictionary.idsOf(values, 0, values.length, new int[values.length], 0);
    assertThat(dictionary.retainedBytes() - 8L * dictionary.keys().length).isLessThan(1000);

    assertThat(dictionary.idOf(1234)).isEqualTo(1234);
    assertThat(dictionary.idOf(-1)).isEqualTo(10_000);
    assertThat(dictionary.retainedBytes() - 8L * dictionary.keys().length).isGreaterThan(40_000);
  }

  private static void assertNumbersByFirstAppearance(
      LongDictionary dictionary, long[] values, Random random) {
    int[] ids = new int[values.length + 1];
    for (int from = 0, to; from < values.length; from = to) {
      to = Math.min(values.length, from + random.nextInt(1 << random.nextInt(14)));
      if (to - from == 1 && random.nextBoolean()) {
        ids[to] = dictionary.idOf(values[from]);
      } else {
        dictionary.idsOf(values, from, to, ids, from + 1);
      }
    }

    Map<Long, Integer> seen = new HashMap<>();
    assertThat(Arrays.copyOfRange(ids, 1, ids.length))
        .isEqualTo(
            Arrays.stream(values)
                .mapToInt(key -> seen.computeIfAbsent(key, unused -> seen.size()))
                .toArray());
    assertThat(Arrays.copyOf(dictionary.keys(), dictionary.size()))
        .isEqualTo(Arrays.stream(values).distinct().toArray());
  }
}
