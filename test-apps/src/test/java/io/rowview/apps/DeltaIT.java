package io.rowview.apps;

import static java.util.stream.Collectors.joining;

import io.rowview.apps.delta.DeltaApp;
import io.rowview.apps.delta.DeltaConstraintsApp;
import io.rowview.apps.delta.DeltaFailuresApp;
import io.rowview.apps.delta.DeltaInstalledApp;
import io.rowview.apps.delta.DeltaRandomApp;
import io.rowview.apps.delta.DeltaRetriesApp;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Delta Lake: stock's data files, and stock's statistics in the log. */
final class DeltaIT {
  private static final Release RELEASE = Release.SPARK_4_1;

  @TestFactory
  Stream<DynamicTest> features() throws Exception {
    return withDelta("delta", RELEASE).agent().run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  @TestFactory
  Stream<DynamicTest> randomTablesAndFailures() throws Exception {
    return withDelta("delta-failures", RELEASE)
        .agent()
        .options("-javaagent:" + Jars.of(Saboteur.class))
        .run(DeltaRandomApp.class, DeltaFailuresApp.class, DeltaRetriesApp.class);
  }

  /** Neither JVM has Delta on its class path, and the driver has no agent. */
  @TestFactory
  Stream<DynamicTest> byJarsOnSeparateExecutors() throws Exception {
    Jvm driver = Jvm.named("delta-jars", RELEASE);
    return driver
        .onCluster(List.of(driver.agentOption()), List.of())
        .submitted("--jars", deltaJars())
        .run(DeltaInstalledApp.class);
  }

  @Matrix
  @TestFactory
  Stream<DynamicTest> byJarsWithThePluginAloneAndUserClassPathFirst() throws Exception {
    Jvm driver = Jvm.named("delta-plugin", RELEASE);
    return driver
        .onCluster(List.of(), List.of())
        .property("spark.rowview.arguments", "report=" + driver.work().resolve(Jvm.REPORT))
        .submitted(
            "--jars", Build.agentJar() + "," + deltaJars(),
            "--conf", "spark.plugins=io.rowview.RowviewPlugin",
            "--conf", "spark.executor.userClassPathFirst=true")
        .run(DeltaInstalledApp.class);
  }

  @Matrix
  @TestFactory
  Stream<DynamicTest> onSpark35() throws Exception {
    return withDelta("delta", Release.SPARK_3_5_SCALA_2_12)
        .agent()
        .run(DeltaApp.class, DeltaConstraintsApp.class, DeltaRandomApp.class);
  }

  @Matrix
  @TestFactory
  Stream<DynamicTest> verifiedOnSpark40() throws Exception {
    return withDelta("delta", Release.SPARK_4_0)
        .agent("verify=1")
        .run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  @Matrix
  @TestFactory
  Stream<DynamicTest> withWritersOnSpark43() throws Exception {
    return withDelta("delta", Release.SPARK_4_3)
        .agent("writers=3")
        .run(DeltaApp.class, DeltaConstraintsApp.class);
  }

  private static Jvm withDelta(String name, Release release) {
    return Jvm.named(name, release).libraries(release.delta());
  }

  private static String deltaJars() throws Exception {
    return Artifacts.classPath(List.of(RELEASE.delta())).stream()
        .filter(jar -> Path.of(jar).getFileName().toString().startsWith("delta-"))
        .collect(joining(","));
  }
}
