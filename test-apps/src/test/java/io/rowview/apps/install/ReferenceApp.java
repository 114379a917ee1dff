package io.rowview.apps.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes the samples in a JVM without the agent. */
public final class ReferenceApp {
  @RegisterExtension static final Spark spark = new Spark();

  @ParameterizedTest
  @EnumSource
  void writes(Sample sample) throws Exception {
    Outcome outcome = spark.run(sample.write(), Spark.WORK.resolve(sample.name()));
    assertThat(outcome.assertSucceeded().report()).isEmpty();
  }
}
