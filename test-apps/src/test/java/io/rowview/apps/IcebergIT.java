package io.rowview.apps;

import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.iceberg.IcebergApp;
import io.rowview.apps.iceberg.IcebergFailuresApp;
import io.rowview.apps.iceberg.IcebergFanOutApp;
import io.rowview.apps.iceberg.IcebergRandomApp;
import io.rowview.apps.iceberg.IcebergRetriesApp;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Iceberg: stock's data files, and stock's metrics in the manifests. */
final class IcebergIT {
  private static final Release RELEASE = Release.SPARK_4_1;

  @Forks
  Stream<DynamicTest> features() throws Exception {
    return withIceberg("iceberg", RELEASE).agent().run(IcebergApp.class);
  }

  @Full
  @Forks
  Stream<DynamicTest> randomTablesAndFailuresInASmallHeap() throws Exception {
    return withIceberg("iceberg-failures", RELEASE)
        .agent()
        .options("-javaagent:" + Jars.of(Saboteur.class), "-Xmx480m")
        .run(
            IcebergRandomApp.class,
            IcebergFailuresApp.class,
            IcebergRetriesApp.class,
            IcebergFanOutApp.class);
  }

  /**
   * Later releases of Spark 3.5 free each batch's vectors, which Iceberg 1.7.1 then fills again.
   */
  @Matrix
  @Forks
  Stream<DynamicTest> oldestOnSpark35() throws Exception {
    return withIceberg("iceberg", new Release("3.5.1", "2.12"))
        // Iceberg's SQL extensions expect this of a whole Spark distribution.
        .libraries("org.scala-lang.modules:scala-collection-compat_2.12:2.7.0")
        .property("arrow.enable_unsafe_memory_access", false)
        .agent()
        .run(IcebergApp.class, IcebergRandomApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> verifiedOnSpark40() throws Exception {
    return withIceberg("iceberg", Release.SPARK_4_0).agent("verify=1").run(IcebergApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> manyRandomTables() throws Exception {
    return withIceberg("iceberg-random", RELEASE)
        .agent()
        .property("apps.tables", 40)
        .run(IcebergRandomApp.class);
  }

  private static Jvm withIceberg(String name, Release release) {
    return Jvm.named(name, release).libraries(release.iceberg());
  }
}
