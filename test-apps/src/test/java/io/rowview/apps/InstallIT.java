package io.rowview.apps;

import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Reference;
import io.rowview.apps.install.ClusterPluginApp;
import io.rowview.apps.install.CoverageApp;
import io.rowview.apps.install.InstalledApp;
import io.rowview.apps.install.PluginApp;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The ways in which rowview gets into a JVM, and the company that it meets there. */
final class InstallIT {
  private static final String PLUGIN = "spark.plugins=io.rowview.RowviewPlugin";

  @Full
  @Forks
  Stream<DynamicTest> afterAnotherAgent() throws Exception {
    return Reference.jvm("after-jacoco")
        .options(jacoco())
        .agent()
        .run(InstalledApp.class, CoverageApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> beforeAnotherAgent() throws Exception {
    return Reference.jvm("before-jacoco")
        .agent()
        .options(jacoco())
        .run(InstalledApp.class, CoverageApp.class);
  }

  @Full
  @Forks
  Stream<DynamicTest> listedTwice() throws Exception {
    return Reference.jvm("twice").agent().agent().run(InstalledApp.class);
  }

  @Full
  @Forks
  Stream<DynamicTest> sparkInAChildLoader() throws Exception {
    return Reference.jvm("child-loader").agent().sparkInChildLoader().run(InstalledApp.class);
  }

  /** The user's class loader then has a second copy of every class of ours. */
  @Full
  @Forks
  Stream<DynamicTest> agentAndPluginWithUserClassPathFirst() throws Exception {
    return withPlugin(Reference.jvm("agent-and-plugin").agent(), true)
        .run(InstalledApp.class, PluginApp.class);
  }

  @Forks
  Stream<DynamicTest> pluginAlone() throws Exception {
    Jvm jvm = Reference.jvm("plugin");
    return withPlugin(jvm, false)
        .property("spark.rowview.arguments", "report=" + jvm.work().resolve(Jvm.REPORT))
        .run(InstalledApp.class, PluginApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> pluginOnExecutorsOfWhichOneForbidsAttaching() throws Exception {
    Jvm driver =
        Reference.jvm("cluster-plugin")
            .onCluster(List.of(), List.of("-XX:+DisableAttachMechanism"));
    return withPlugin(driver, true)
        .property("spark.rowview.arguments", "report=" + driver.work().resolve(Jvm.REPORT))
        .run(ClusterPluginApp.class);
  }

  private static Jvm withPlugin(Jvm jvm, boolean userClassPathFirst) {
    return jvm.submitted(
        "--jars",
        Build.agentJar().toString(),
        "--conf",
        PLUGIN,
        "--conf",
        "spark.driver.userClassPathFirst=" + userClassPathFirst,
        "--conf",
        "spark.executor.userClassPathFirst=" + userClassPathFirst);
  }

  private static String jacoco() throws Exception {
    return "-javaagent:%s=output=none,includes=%s"
        .formatted(
            Artifacts.jar("org.jacoco:org.jacoco.agent:0.8.13:runtime"),
            "org.apache.spark.sql.execution.*:org.apache.spark.rdd.*:org.apache.parquet.*"
                + ":org.apache.orc.*");
  }
}
