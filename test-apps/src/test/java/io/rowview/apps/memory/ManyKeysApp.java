package io.rowview.apps.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.foreign.TallyFormat;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One task that meets more keys than it could have files open. */
public final class ManyKeysApp {
  @RegisterExtension static final Spark spark = new Spark();

  @Test
  void groupsAHundredThousandKeys() throws Exception {
    Write write =
        Write.of("keys", "select id, pmod(id * 7919, 100000) k from range(200000)")
            .format(TallyFormat.class.getName())
            .partitionBy("k")
            .uses("group");
    spark.runStock(write).assertSucceeded();
    long stock = TallyFormat.takeHash();
    spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(TallyFormat.takeHash()).isEqualTo(stock).isNotZero();
  }
}
