package io.rowview.apps;

import io.rowview.apps.clusters.S3App;
import io.rowview.apps.clusters.YarnApp;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Forks;
import io.rowview.apps.fork.Jvm;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** A real cluster manager and real stores, all on the loopback address. */
final class ClustersIT {
  private static final Release RELEASE = Release.SPARK_4_1;

  /** The one that this Spark is built with. */
  private static final String HADOOP = "3.4.2";

  @Matrix
  @Forks
  Stream<DynamicTest> yarnAndHdfs() throws Exception {
    return Jvm.named("yarn", RELEASE)
        .libraries(
            RELEASE.module("yarn"),
            "org.apache.hadoop:hadoop-client-minicluster:" + HADOOP,
            "javax.xml.bind:jaxb-api:2.3.1",
            "org.bouncycastle:bcpkix-jdk18on:1.82",
            "org.mockito:mockito-core:4.11.0",
            "junit:junit:4.13.2")
        .options("-Xmx2g")
        .patchedWith(Build.agentJar())
        .run(YarnApp.class);
  }

  @Matrix
  @Forks
  Stream<DynamicTest> s3WithTheMagicCommitter() throws Exception {
    return Jvm.named("s3", RELEASE)
        .libraries(RELEASE.module("hadoop-cloud"))
        .agent()
        .run(S3App.class);
  }
}
