package io.rowview.apps;

import static java.util.stream.Collectors.joining;

import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.install.TablesInstalledApp;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Delta Lake and Iceberg side by side, on executors that have neither on their class path. */
@Full
final class TablesByJarsIT {
  private static final Release RELEASE = Release.SPARK_4_1;

  @Forks
  Stream<DynamicTest> withTheAgentOnExecutorsAlone() throws Exception {
    Jvm driver = Jvm.named("tables-jars", RELEASE);
    return driver
        .onCluster(List.of(driver.agentOption()), List.of())
        .submitted("--jars", tableJars())
        .run(TablesInstalledApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> withThePluginAloneAndUserClassPathFirst() throws Exception {
    Jvm driver = Jvm.named("tables-plugin", RELEASE);
    return driver
        .onCluster(List.of(), List.of())
        .property("spark.rowview.arguments", "report=" + driver.work().resolve(Jvm.REPORT))
        .submitted(
            "--jars", Build.agentJar() + "," + tableJars(),
            "--conf", "spark.plugins=io.rowview.RowviewPlugin",
            "--conf", "spark.executor.userClassPathFirst=true")
        .run(TablesInstalledApp.class);
  }

  private static String tableJars() throws Exception {
    return Artifacts.classPath(List.of(RELEASE.delta(), RELEASE.iceberg())).stream()
        .filter(jar -> Path.of(jar).getFileName().toString().matches("(delta|iceberg)-.*"))
        .collect(joining(","));
  }
}
