package io.rowview.apps;

import io.rowview.apps.delta.DeltaApp;
import io.rowview.apps.delta.DeltaConstraintsApp;
import io.rowview.apps.delta.DeltaFailuresApp;
import io.rowview.apps.delta.DeltaRandomApp;
import io.rowview.apps.delta.DeltaRetriesApp;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Delta Lake: stock's data files, and stock's statistics in the log. */
final class DeltaIT {
  private static final Release RELEASE = Release.SPARK_4_1;

  @Forks
  Stream<DynamicTest> features() throws Exception {
    return withDelta("delta", RELEASE).agent().run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  @Full
  @Forks
  Stream<DynamicTest> randomTablesAndFailures() throws Exception {
    return withDelta("delta-failures", RELEASE)
        .agent()
        .options("-javaagent:" + Jars.of(Saboteur.class))
        .run(DeltaRandomApp.class, DeltaFailuresApp.class, DeltaRetriesApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> onSpark35() throws Exception {
    return withDelta("delta", Release.SPARK_3_5_SCALA_2_12)
        .agent()
        .property("apps.tables", 6)
        .run(DeltaApp.class, DeltaConstraintsApp.class, DeltaRandomApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> verifiedOnSpark40() throws Exception {
    return withDelta("delta", Release.SPARK_4_0)
        .agent("verify=1")
        .run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> withWritersOnSpark43() throws Exception {
    return withDelta("delta", Release.SPARK_4_3)
        .agent("writers=3")
        .run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  private static Jvm withDelta(String name, Release release) {
    // To verify three files at once, a task asks the memory pool for up to eleven row groups of
    // 128 MiB. With less room, the timing of its threads decides whether Spark writes a file.
    return Jvm.named(name, release).options("-Xmx2g").libraries(release.delta());
  }
}
