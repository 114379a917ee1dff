package io.rowview.apps;

import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.jar.VendorBuild;
import io.rowview.apps.savings.ControlApp;
import io.rowview.apps.savings.EstimateApp;
import io.rowview.apps.savings.MonitoringApp;
import io.rowview.apps.savings.TabApp;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.io.TempDir;

/** What rowview says that it would save, and that it has saved. */
@Full
final class SavingsIT {
  @Forks
  Stream<DynamicTest> estimateOnSpark41() throws Exception {
    return estimate(Release.SPARK_4_1, "1.12.0");
  }

  @Matrix
  @Forks
  Stream<DynamicTest> estimateOnSpark35() throws Exception {
    return estimate(Release.SPARK_3_5_SCALA_2_12, "1.10.2");
  }

  @Forks
  Stream<DynamicTest> controlOnSpark41() throws Exception {
    return Jvm.named("control", Release.SPARK_4_1).agent().run(ControlApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> controlOnSpark35() throws Exception {
    return Jvm.named("control", Release.SPARK_3_5_SCALA_2_12).agent().run(ControlApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> tabOnSpark41() throws Exception {
    return tab(Release.SPARK_4_1);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> tabOnSpark35() throws Exception {
    return tab(Release.SPARK_3_5_SCALA_2_12);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> prometheus(@TempDir Path folder) throws Exception {
    Release release = Release.SPARK_4_1;
    Jvm driver = Jvm.named("prometheus", release);
    return driver
        .patchedWith(
            VendorBuild.harmlessChangeTo(
                Artifacts.jar(release.module("sql")),
                folder,
                "org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter",
                "write"))
        .onCluster(
            List.of("-javaagent:" + Jars.of(Saboteur.class)),
            List.of("-XX:+DisableAttachMechanism"))
        .submitted(
            "--properties-file",
            Build.monitoring().resolve("spark-defaults.conf").toString(),
            "--jars",
            Build.agentJar().toString(),
            "--conf",
            "spark.plugins=io.rowview.RowviewPlugin",
            "--conf",
            "spark.rowview.arguments=report=" + driver.work().resolve(Jvm.REPORT))
        .run(MonitoringApp.class);
  }

  private static Stream<DynamicTest> estimate(Release release, String iceberg) throws Exception {
    return Jvm.named("estimate", release)
        .libraries(release.delta(), release.iceberg(iceberg))
        .run(EstimateApp.class);
  }

  private static Stream<DynamicTest> tab(Release release) throws Exception {
    return Jvm.named("tab", release)
        .onCluster(List.of(), List.of())
        .submitted(
            "--jars",
            Build.agentJar().toString(),
            "--conf",
            "spark.plugins=io.rowview.RowviewPlugin")
        .run(TabApp.class);
  }
}
