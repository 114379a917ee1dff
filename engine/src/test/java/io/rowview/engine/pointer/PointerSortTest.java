package io.rowview.engine.pointer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.LongArray;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.apache.spark.util.collection.Sorter;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparator;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators.RadixSortSupport;
import org.apache.spark.util.collection.unsafe.sort.RecordPointerAndKeyPrefix;
import org.apache.spark.util.collection.unsafe.sort.UnsafeSortDataFormat;
import org.junit.jupiter.api.Test;

class PointerSortTest {
  private static final List<PrefixComparator> PREFIXES =
      List.of(
          PrefixComparators.LONG,
          PrefixComparators.LONG_NULLS_LAST,
          PrefixComparators.LONG_DESC,
          PrefixComparators.LONG_DESC_NULLS_FIRST,
          PrefixComparators.STRING,
          PrefixComparators.STRING_NULLS_LAST,
          PrefixComparators.STRING_DESC,
          PrefixComparators.STRING_DESC_NULLS_FIRST);

  /**
   * An array with no more room than Spark's at its fullest. A row's second key follows from its
   * pointer.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Filled(long[] longs, int count, PrefixComparator prefixes, int secondKeys) {
    static Filled with(
        int count, IntToLongFunction prefix, PrefixComparator prefixes, int secondKeys) {
      long[] longs = new long[3 * count];
      for (int i = 0; i < count; i++) {
        longs[2 * i] = i;
        longs[2 * i + 1] = prefix.applyAsLong(i);
      }
      return new Filled(longs, count, prefixes, secondKeys);
    }

    Filled copy() {
      return new Filled(longs.clone(), count, prefixes, secondKeys);
    }

    Comparator<RecordPointerAndKeyPrefix> order() {
      Comparator<RecordPointerAndKeyPrefix> byPrefix =
          (a, b) -> prefixes.compare(a.keyPrefix, b.keyPrefix);
      return byPrefix.thenComparingLong(entry -> entry.recordPointer * 7919 % secondKeys);
    }

    LongArray array() {
      return new LongArray(MemoryBlock.fromLongArray(longs));
    }

    Sorter<RecordPointerAndKeyPrefix, LongArray> timSort() {
      MemoryBlock room =
          new MemoryBlock(longs, Platform.LONG_ARRAY_OFFSET + 16L * count, 8L * count);
      return new Sorter<>(new UnsafeSortDataFormat(new LongArray(room)));
    }

    PointerSort ours() {
      return new PointerSort(
          new Pointers(array(), count, order()),
          (RadixSortSupport) prefixes,
          timSort(),
          (read, from, to) -> assertThat(to).isBetween(from + 1, (int) read.size() / 2));
    }

    long[] entries() {
      return Arrays.copyOf(longs, 2 * count);
    }
  }

  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesTheOrderOfSparksSort(@ForAll long seed) {
    Random random = new Random(seed);
    long[] values = new long[2 + random.nextInt(1 << random.nextInt(13))];
    int shift = random.nextInt(63);
    Arrays.setAll(values, i -> i == 0 ? Long.MIN_VALUE : i == 1 ? -1 : random.nextLong() >> shift);
    Filled ours =
        Filled.with(
            1024 + random.nextInt(3000),
            i -> values[random.nextInt(values.length)],
            PREFIXES.get(random.nextInt(PREFIXES.size())),
            1 + random.nextInt(1 << random.nextInt(8)));
    Filled stock = ours.copy();
    stock.timSort().sort(stock.array(), 0, stock.count, stock.order());

    assertThat(ours.ours().beatsTimSort()).isTrue();
    ours.ours().sort();

    assertThat(ours.entries()).isEqualTo(stock.entries());
  }

  @Test
  void leavesFewEntriesAndTheMergingOfFewRunsToTimSort() {
    assertThat(beatsTimSort(1023, i -> i % 7, PrefixComparators.LONG)).isFalse();
    assertThat(beatsTimSort(1024, i -> i % 7, PrefixComparators.LONG)).isTrue();
    assertThat(beatsTimSort(3100, i -> i % 100, PrefixComparators.LONG)).isFalse();
    assertThat(beatsTimSort(3101, i -> i % 100, PrefixComparators.LONG)).isTrue();
    assertThat(beatsTimSort(5000, i -> -i, PrefixComparators.LONG_DESC)).isTrue();
    assertThat(beatsTimSort(5000, i -> 7, PrefixComparators.STRING)).isTrue();
  }

  @Test
  void leavesAnArrayWithoutRoomToTimSort() {
    Filled full = Filled.with(2000, i -> i % 7, PrefixComparators.LONG, 1);
    Filled tight = new Filled(Arrays.copyOf(full.longs, 5998), 2000, full.prefixes, 1);
    assertThat(tight.ours().beatsTimSort()).isFalse();
  }

  private static boolean beatsTimSort(
      int count, IntToLongFunction prefix, PrefixComparator prefixes) {
    return Filled.with(count, prefix, prefixes, 1).ours().beatsTimSort();
  }
}
