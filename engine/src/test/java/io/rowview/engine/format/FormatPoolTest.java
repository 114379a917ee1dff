package io.rowview.engine.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.host.TaskSlots;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FormatPoolTest {
  private static final long FILE = 100;

  private final AtomicLong inUse = new AtomicLong();

  @Test
  void leavesRoomForAFileInEveryTaskSlot() {
    assertThat(withRoomFor(0).tryReserve(1)).isFalse();
    assertThat(withRoomFor(1).tryReserve(1)).isTrue();
  }

  @Test
  void promisesRoomAgainOnceItIsReleased() {
    FormatPool pool = withRoomFor(2);
    assertThat(List.of(pool.tryReserve(1), pool.tryReserve(1), pool.tryReserve(1)))
        .containsExactly(true, true, false);
    assertThat(pool.hasRoom(1)).isFalse();

    pool.release();
    assertThat(pool.hasRoom(1)).isTrue();
    assertThat(List.of(pool.tryReserve(1), pool.tryReserve(1))).containsExactly(true, false);
  }

  @Test
  void refusesTheFirstOfFilesThatWouldNotAllFit() {
    FormatPool pool = withRoomFor(2);
    assertThat(pool.tryReserve(3)).isFalse();
    assertThat(pool.promised()).hasValue(0);
    assertThat(List.of(pool.tryReserve(2), pool.tryReserve(2))).containsOnly(true);
  }

  @Test
  void countsWhatTheLibraryHasHandedOut() {
    inUse.set(1);
    assertThat(withRoomFor(2).hasRoom(1)).isTrue();
    assertThat(withRoomFor(2).hasRoom(2)).isFalse();
  }

  @Test
  void sharesItsPromisesOnlyWithWritesInTheSameFormat() {
    FormatPool pool = withRoomFor(1);
    assertThat(pool.tryReserve(1)).isTrue();

    assertThat(new FormatPool(pool.size(), FILE, inUse::get, pool.promised()).hasRoom(1)).isFalse();
    assertThat(withRoomFor(1).hasRoom(1)).isTrue();
  }

  @Test
  void promisesRacingThreadsNoMoreThanItHas() {
    FormatPool pool = withRoomFor(500);
    assertThat(IntStream.range(0, 1000).parallel().filter(unused -> pool.tryReserve(1)).count())
        .isEqualTo(500);
  }

  private FormatPool withRoomFor(int files) {
    return new FormatPool((TaskSlots.count() + files) * FILE, FILE, inUse::get, new AtomicLong());
  }
}
