package io.rowview.apps;

import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.memory.BudgetApp;
import io.rowview.apps.memory.LargeValuesApp;
import io.rowview.apps.memory.LongLineApp;
import io.rowview.apps.memory.ManyKeysApp;
import io.rowview.apps.memory.MicroBatchesApp;
import io.rowview.apps.memory.OffHeapApp;
import io.rowview.apps.memory.RowGroupsApp;
import io.rowview.apps.memory.SixTasksApp;
import io.rowview.apps.memory.SpillApp;
import io.rowview.apps.memory.SpillEncryptionApp;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Large inputs in small heaps. */
@Full
final class MemoryIT {
  @Matrix
  @Forks
  Stream<DynamicTest> largeValuesInOneGibibyte() throws Exception {
    return Jvm.named("large-values", Release.SPARK_4_1)
        .agent()
        .options("-Xmx1g", "-XX:-UseSerialGC", "-XX:+UseG1GC")
        .run(LargeValuesApp.class, SixTasksApp.class);
  }

  /** With one large space that is compacted, the heap that a write needs is the same each time. */
  @Matrix
  @Forks
  Stream<DynamicTest> longLinesInStocksHeap() throws Exception {
    return Jvm.named("long-line", Release.SPARK_4_1)
        .agent()
        .options("-Xmx1500m", "-Xmn24m")
        .run(LongLineApp.class);
  }

  @Forks
  Stream<DynamicTest> manyColumnsAndLongRowsInHalfAGibibyte() throws Exception {
    return Jvm.named("budget", Release.SPARK_4_1)
        .agent()
        .optimisingCompiler()
        .options("-Xmx480m", "-XX:-UseSerialGC", "-XX:+UseG1GC")
        .run(BudgetApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> offHeap() throws Exception {
    return Jvm.named("off-heap", Release.SPARK_4_1)
        .agent()
        .optimisingCompiler()
        .options("-Xmx200m")
        .property("spark.testing.reservedMemory", 100 << 20)
        .run(OffHeapApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> manyKeys() throws Exception {
    return Jvm.named("many-keys", Release.SPARK_4_1)
        .agent()
        .optimisingCompiler()
        .run(ManyKeysApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> longStream() throws Exception {
    return Jvm.named("long-stream", Release.SPARK_4_1).agent().run(MicroBatchesApp.class);
  }

  @Forks
  Stream<DynamicTest> smallHeap() throws Exception {
    return smallHeap(Release.SPARK_4_1);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> smallHeapOnSpark35() throws Exception {
    return smallHeap(Release.SPARK_3_5_SCALA_2_12);
  }

  private static Stream<DynamicTest> smallHeap(Release release) throws Exception {
    return Jvm.named("small-heap", release)
        .agent()
        .options("-Xmx256m")
        // Spark refuses a heap that has no room for its usual reserve of 300 MB.
        .property("spark.testing.reservedMemory", 100 << 20)
        .property(RowGroupsApp.POOL, 0.02)
        .run(RowGroupsApp.class, SpillApp.class, SpillEncryptionApp.class);
  }
}
