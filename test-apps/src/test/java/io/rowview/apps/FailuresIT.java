package io.rowview.apps;

import io.rowview.apps.failure.ClusterFailuresApp;
import io.rowview.apps.failure.FaultInjectionApp;
import io.rowview.apps.failure.VendorApp;
import io.rowview.apps.failure.VerifyApp;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.faults.Vendor;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Jars;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import io.rowview.apps.shuffle.MixedShuffleApp;
import io.rowview.apps.writes.SwitchesApp;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Faults in the storage, in the cluster and in rowview itself. */
final class FailuresIT {
  @Forks
  Stream<DynamicTest> inOneJvm() throws Exception {
    return inOneJvm(Release.SPARK_4_1);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> inOneJvmOnSpark35() throws Exception {
    return inOneJvm(Release.SPARK_3_5_SCALA_2_12);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> onTwoExecutors() throws Exception {
    Jvm driver = Jvm.named("cluster-failures", Release.SPARK_4_1);
    return driver
        .onCluster(List.of(driver.agentOption("writers=3")), List.of())
        .run(ClusterFailuresApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> verifyAndSwitchesOnTwoExecutors() throws Exception {
    Jvm driver = Jvm.named("cluster-verify", Release.SPARK_4_1);
    return driver
        .onCluster(List.of(driver.agentOption(), saboteur()), List.of())
        .run(VerifyApp.class, SwitchesApp.class);
  }

  @Full
  @Forks
  Stream<DynamicTest> shufflesWithTheAgentOnOneOfTwoExecutors() throws Exception {
    Jvm driver = Jvm.named("mixed-shuffle", Release.SPARK_4_1);
    return driver.onCluster(List.of(), List.of(driver.agentOption())).run(MixedShuffleApp.class);
  }

  private static Stream<DynamicTest> inOneJvm(Release release) throws Exception {
    return Jvm.named("failures", release)
        .agent()
        .options(saboteur(), "-javaagent:" + Jars.of(Vendor.class))
        .run(VerifyApp.class, VendorApp.class, FaultInjectionApp.class);
  }

  private static String saboteur() throws IOException {
    return "-javaagent:" + Jars.of(Saboteur.class);
  }
}
