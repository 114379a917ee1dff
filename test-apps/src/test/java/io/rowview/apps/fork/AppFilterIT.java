package io.rowview.apps.fork;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Isolated;

/** JUnit runs an isolated class after all others. */
@Isolated
@Tag("forks")
@EnabledIfSystemProperty(named = AppFilter.PROPERTY, matches = ".+", disabledReason = "no -Dapp")
final class AppFilterIT {
  @Test
  void matchesAScenario() {
    assertThat(Jvm.SCENARIOS)
        .withFailMessage(
            "-Dapp=%s matches no scenario. Some need -Pmatrix.",
            System.getProperty(AppFilter.PROPERTY))
        .hasPositiveValue();
  }
}
