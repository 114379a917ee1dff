package io.rowview.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BudgetTest {
  @Property(tries = 200, seed = "1")
  void partsTogetherNeverHoldMoreThanTheWhole(@ForAll long seed) {
    Random random = new Random(seed);
    Budget whole = Budget.of(1000);
    Budget half = whole.half();
    Budget[] parts = {whole.part(), whole.part(), half.part(), half.part()};
    long[] held = new long[parts.length];

    for (int step = 0; step < 50; step++) {
      int part = random.nextInt(parts.length);
      long[] wanted = held.clone();
      wanted[part] = random.nextInt(700);
      boolean fits = Arrays.stream(wanted).sum() <= 1000 && wanted[2] + wanted[3] <= 500;

      assertThat(parts[part].tryHold(wanted[part])).isEqualTo(fits);
      held = fits ? wanted : held;
      assertThat(whole.held()).isEqualTo(Arrays.stream(held).sum());
    }
    half.close();
    assertThat(whole.held()).isEqualTo(held[0] + held[1]);
  }

  @Test
  void aBufferThatCannotBeKeptHoldsNothing() {
    Budget whole = Budget.of(10);
    Budget buffer = whole.part();

    assertThat(buffer.mayKeep(10)).isTrue();
    assertThat(buffer.mayKeep(11)).isFalse();
    assertThat(whole.held()).isZero();
  }
}
