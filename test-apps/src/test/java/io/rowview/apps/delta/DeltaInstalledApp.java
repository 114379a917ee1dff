package io.rowview.apps.delta;

import io.rowview.apps.harness.Spark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One write that needs every hook, however Delta and rowview have come into the executor. */
public final class DeltaInstalledApp {
  @RegisterExtension static final Spark spark = DeltaTable.session();

  @Test
  void getsEveryPatch() throws Exception {
    DeltaTable.of(
            spark,
            "create table TABLE (id bigint not null, word string, tag string) using delta partitioned by (tag)")
        .check(
            DeltaApp.fromBatches("insert into TABLE select id, word, tag from {FLAT}")
                .uses("group"));
  }
}
