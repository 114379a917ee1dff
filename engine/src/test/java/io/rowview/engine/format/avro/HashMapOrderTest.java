package io.rowview.engine.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An {@code Integer} is its own hash. */
class HashMapOrderTest {
  private final HashMapOrder order = new HashMapOrder();

  /** If the class fails its own check, the bytes stay right and only this test would notice. */
  @Test
  void givesTheOrderOfAHashMap() {
    Random random = new Random(1);
    for (int count = 1; count <= 50; count++) {
      Map<Integer, Integer> map = new HashMap<>(count);
      for (int index = 0; index < count; index++) {
        int hash = random.nextInt();
        map.put(hash, index);
        order.put(index, hash);
      }
      assertThat(HashMapOrder.serves(count)).isTrue();
      assertThat(order.trySort(count)).isTrue();
      assertThat(IntStream.range(0, count).map(order::indexAt))
          .containsExactlyElementsOf(map.values());
    }
  }

  @Test
  void givesUpOnABucketThatMayHaveBecomeATree() {
    IntStream.range(0, 40).forEach(index -> order.put(index, index < 30 ? index : index << 8 | 63));
    assertThat(order.trySort(40)).isFalse();
  }
}
