package io.rowview.apps.jar;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code certify --if-needed}, and the agent with no argument after it. */
class ImageBuildIT {
  @TempDir private Path folder;
  private Path jar;

  @BeforeEach
  void installTheJar() throws IOException {
    jar = Files.createDirectory(folder.resolve("opt rowview")).resolve("rowview.jar");
    Files.copy(Build.agentJar(), jar);
  }

  @Test
  void aKnownSparkIsNotStartedAndNothingIsWritten() throws Exception {
    assertNothingIsNeeded(JarRun.spark());
    assertThat(jar.getParent()).isDirectoryNotContaining("glob:**.txt");
  }

  @Full
  @Test
  void anUnknownSparkGetsEveryPatch() throws Exception {
    String spark =
        JarRun.spark(
            VendorBuild.harmlessChanges(
                folder,
                "org.apache.spark.sql.",
                List.of(
                    "execution.datasources.parquet.VectorizedPlainValuesReader readBinary",
                    "catalyst.expressions.Empty2Null doGenCode")));
    assertThat(startUpLine(spark)).contains("refused: scan (", "without string-partitions");
    assertThat(run("check", spark).out()).contains("Spark 4.1.4: has code", "certify --if-needed");

    JarRun certify = run("certify", "--if-needed", spark);

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.out()).contains("Recorded group+scan in").doesNotContain("matrix=");
    assertThat(startUpLine(spark)).contains("+scan").doesNotContain("refused", "without");
    assertThat(JarRun.probeWithPlugin(folder, spark, jar).rowviewLines())
        .containsExactly(startUpLine(spark));
    assertThat(run("check", spark).exit()).isZero();
    assertNothingIsNeeded(spark);
  }

  @Matrix
  @Test
  void aPatchThatGivesOtherBytesStaysOffAndTheBuildGoesOn() throws Exception {
    String spark = VendorBuild.withHarmfulChange(folder);

    JarRun certify = run("certify", "--if-needed", spark);

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.out()).containsPattern("parquet +refused .*at byte");
    assertThat(startUpLine(spark)).contains("on: views+fills+orc", "refused: parquet (");
    assertThat(run("check", spark).exit()).isOne();
  }

  @Matrix
  @Test
  void aFeatureThatOnlyIcebergReachesIsCertifiedOnlyWithIceberg() throws Exception {
    Path changed =
        VendorBuild.harmlessChanges(
            folder, "org.apache.spark.sql.", List.of("catalyst.ProjectingInternalRow getInt"));
    String spark = JarRun.spark(changed);
    assertNothingIsNeeded(spark);
    assertThat(run("certify", "--only", "parquet", "-o", matrix(), spark).exit()).isZero();
    assertThat(startUpLine(spark)).contains("without row-operations");

    JarRun certify = run("certify", "--if-needed", withIceberg(changed));

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(startUpLine(spark)).doesNotContain("refused", "without");
    assertNothingIsNeeded(withIceberg(changed));
  }

  @Matrix
  @Test
  void aFeatureThatGivesOtherBytesStaysOffAndTheBuildGoesOn() throws Exception {
    Path changed = VendorBuild.harmfulChangeToRowOperations(folder);

    JarRun certify = run("certify", "--if-needed", withIceberg(changed));

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.err())
        .containsSubsequence("FAILED iceberg-merged", "Comparing again", "same   iceberg-merged");
    assertThat(startUpLine(JarRun.spark(changed)))
        .contains("without row-operations")
        .doesNotContain("refused");
  }

  private static String withIceberg(Path changed) throws Exception {
    return JarRun.spark(changed, Artifacts.jar(Release.SPARK_4_1.iceberg()));
  }

  private String matrix() {
    return jar.resolveSibling("rowview-matrix.txt").toString();
  }

  /** No JVM starts with this heap. */
  private void assertNothingIsNeeded(String spark) throws Exception {
    JarRun certify = run("certify", "--if-needed", "-J-Xmx1q", spark);

    assertThat(certify.exit()).as(certify.err()).isZero();
    assertThat(certify.out()).contains("nothing needs to be certified");
  }

  private String startUpLine(String spark) throws Exception {
    List<String> lines = JarRun.probe(folder, spark, "-javaagent:" + jar).rowviewLines();
    assertThat(lines).hasSize(1);
    return lines.get(0);
  }

  private JarRun run(String... arguments) throws Exception {
    return JarRun.ofCopy(jar, folder, arguments);
  }
}
