package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.pointer.Pointers;
import java.util.Comparator;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.unsafe.array.LongArray;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.junit.jupiter.api.Test;

class PointerCheckTest {
  /**
   * A pointer and a prefix each. A freed page's number is used again, so the later page has the
   * lower one.
   */
  private static final long[][] INPUT = {
    {at(9, 0), 5}, {at(9, 40), 1}, {at(9, 80), 5}, {at(2, 0), 5}
  };

  @Test
  void acceptsTheStableOrder() {
    assertThatCode(() -> check(1, 0, 2, 3)).doesNotThrowAnyException();
  }

  @Test
  void findsKeysOutOfOrder() {
    assertThatThrownBy(() -> check(0, 1, 2, 3)).hasMessageContaining("row 1 of a sort");
  }

  @Test
  void findsTiesOutOfOrderWithinAPageAndBetweenPages() {
    assertThatThrownBy(() -> check(1, 2, 0, 3)).hasMessageContaining("row 2 of a sort");
    assertThatThrownBy(() -> check(1, 0, 3, 2)).hasMessageContaining("row 3 of a sort");
  }

  @Test
  void findsALostRow() {
    assertThatThrownBy(() -> check(1, 0, 2, 2)).hasMessageContaining("lost a row");
  }

  private static void check(int... sorted) {
    long[] longs = new long[2 * INPUT.length];
    fill(longs, 0, 1, 2, 3);
    PointerCheck check =
        new PointerCheck(
            new Pointers(
                new LongArray(MemoryBlock.fromLongArray(longs)),
                INPUT.length,
                Comparator.comparingLong(entry -> entry.keyPrefix)));
    fill(longs, sorted);
    check.compare();
  }

  private static void fill(long[] longs, int... order) {
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(INPUT[order[i]], 0, longs, 2 * i, 2);
    }
  }

  private static long at(int page, long offset) {
    return TaskMemoryManager.encodePageNumberAndOffset(page, offset);
  }
}
