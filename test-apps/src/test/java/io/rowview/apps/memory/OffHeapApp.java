package io.rowview.apps.memory;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A null key among so many rows that eight bytes for each would not fit the heap. */
public final class OffHeapApp {
  @RegisterExtension
  static final Spark spark =
      new Spark().set("spark.memory.offHeap.enabled", true).set("spark.memory.offHeap.size", "3g");

  @Test
  void keepsTheReplayOffTheHeap() throws Exception {
    long rows = Runtime.getRuntime().maxMemory() / 8;
    String query =
        "select true b, nullif(int(id %% 2), if(id = 10, 0, 9)) k from range(0, %d, 1, 1)";
    Parity.check(spark, Write.of("null key", query.formatted(rows)).partitionBy("k").uses("group"));
  }
}
