package io.rowview.apps.jar;

import static io.rowview.apps.jar.JarRun.inProcess;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Full;
import io.rowview.apps.fork.Matrix;
import io.rowview.apps.fork.Release;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  @TempDir private Path folder;

  @Test
  void checkListsThePatchesAndTheLineToPaste() throws Exception {
    JarRun check = inProcess("check", JarRun.spark());

    assertThat(check.exit()).isZero();
    assertThat(check.out())
        .containsPattern("parquet +on")
        .containsPattern("avro +on")
        .contains(
            "Spark 4.1.4: supported", "parquet-java 1.16.0: supported", "Iceberg: not installed")
        .contains("spark.executor.extraJavaOptions=", "-javaagent:" + JarRun.JAR)
        .doesNotContain("refused", "certify", "v4_0");
    assertThat(
            inProcess("check", "--json", JarRun.spark()).json().at("/generations/spark").asText())
        .isEqualTo("v4_0");
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.parquet.hadoop.codec.SnappyCodec, createOutputStream, parquet scan",
    "com.univocity.parsers.common.input.DefaultCharAppender, append, csv parse",
    "org.apache.spark.sql.catalyst.util.SQLOrderingUtil$, compareDoubles, group delta"
  })
  void checkRefusesThePatchesThatImitateAChangedMethod(
      String className, String method, String refused) throws Exception {
    String spark = VendorBuild.withHarmlessChange(folder, className, method);
    String delta = Artifacts.jar(Release.SPARK_4_1.delta()).toString();

    JarRun check = inProcess("check", "--json", spark, "--jars", delta);

    assertThat(check.exit()).isOne();
    assertThat(check.json().get("patches").properties())
        .filteredOn(patch -> patch.getValue().get("state").asText().equals("refused"))
        .allSatisfy(
            patch ->
                assertThat(patch.getValue().get("why").asText())
                    .startsWith(className.replaceAll(".*\\.", "") + "." + method + " differs"))
        .map(Map.Entry::getKey)
        .containsExactly(refused.split(" ", -1));
  }

  /** The Parquet encoder must leave the pages to this codec's own streams. */
  @Full
  @Test
  void certifyTurnsAHarmlesslyChangedBuildIntoAPatchedOne() throws Exception {
    String spark = VendorBuild.withSnappyInItsStreams(folder);
    JarRun before = inProcess("check", spark);
    assertThat(before.exit()).isOne();
    assertThat(before.out())
        .containsPattern("parquet +refused +SnappyCodec.createCompressor, ")
        .contains(" certify ");

    JarRun certify = run("certify", spark, "--output", "vendor.txt");

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.err())
        .contains("same   flat-types, with parquet", "same   flat-types under verify");
    assertThat(certify.out()).contains("matrix=", "vendor.txt");
    assertThat(inProcess("check", spark, "--matrix", file("vendor.txt")).exit()).isZero();
    assertThat(JarRun.probe(folder, spark, JarRun.agent("matrix=vendor.txt")).err())
        .contains("on: views+fills+parquet+orc+group+writers");
  }

  @Full
  @Test
  void everyPatchPassesOnJava11() throws Exception {
    assumeTrue(Build.coverageAgent().isEmpty(), "a jar for coverage is not lowered");
    Release release = Release.SPARK_3_5_SCALA_2_12;
    List<String> libraries =
        List.of(
            release.module("sql"),
            release.module("avro"),
            release.delta(),
            release.iceberg("1.10.2"));
    Files.writeString(
        folder.resolve("spark"), String.join(File.pathSeparator, Artifacts.classPath(libraries)));

    JarRun certify = JarRun.onJava(Build.javaHome(11), folder, "certify", "@spark");

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.out()).doesNotContain("absent");
    assertThat(run("check", "@spark").out()).contains("assumes", "Java 11 or later");
  }

  @Matrix
  @Test
  void certifyRefusesABuildWhoseChangeAltersTheBytes() throws Exception {
    String spark = VendorBuild.withHarmfulChange(folder);

    JarRun certify = run("certify", "--json", spark);

    assertThat(certify.exit()).as(certify.err()).isOne();
    JsonNode patches = certify.json().get("patches");
    assertThat(patches.get("parquet").toString()).contains("refused", "at byte");
    assertThat(patches.at("/orc/state").asText()).isEqualTo("on");
    assertThat(inProcess("check", spark, "--matrix", file("rowview-matrix.txt")).out())
        .containsPattern("parquet +refused");
  }

  @Test
  void aMissingLibraryIsAbsentAndNoRefusal() throws Exception {
    JarRun check = inProcess("check", "--json", withoutOrc());
    assertThat(check.exit()).as(check.out()).isZero();
    assertThat(check.json().at("/generations/orc").asText()).isEqualTo("absent");
    assertThat(check.json().at("/patches/orc/state").asText()).isEqualTo("absent");
  }

  @Matrix
  @Test
  void certifyRecordsAMissingLibraryAsAbsent() throws Exception {
    JarRun certify = run("certify", withoutOrc());
    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(inProcess("builds", "--matrix", file("rowview-matrix.txt")).out())
        .contains("v4_0, v1_16, absent");
  }

  @Test
  void checkFindsDeltaAmongAJobsJars() throws Exception {
    assertThat(inProcess("check", JarRun.spark()).out()).containsPattern("delta +absent");

    JarRun check =
        inProcess(
            "check", JarRun.spark(), "--jars", Artifacts.jar(Release.SPARK_4_1.delta()).toString());
    assertThat(check.exit()).as(check.out()).isZero();
    assertThat(check.out()).contains("Delta Lake 4.4.1: supported").containsPattern("delta +on");
  }

  @Test
  void checkFindsIcebergAmongAJobsJars() throws Exception {
    JarRun check =
        inProcess(
            "check",
            JarRun.spark(),
            "--jars",
            Artifacts.jar(Release.SPARK_4_1.iceberg()).toString());
    assertThat(check.exit()).as(check.out()).isZero();
    assertThat(check.out()).contains("Iceberg 1.12.0: supported").containsPattern("iceberg +on");
  }

  @Test
  void certifyNamesTheGenerationsThatThereAre() throws Exception {
    JarRun certify = inProcess("certify", "--generation", "Spark=v9", JarRun.spark());
    assertThat(certify.exit()).isEqualTo(2);
    assertThat(certify.err()).contains("Spark has no generation 'v9'; it has v3_5, v4_0");
  }

  @Test
  void certifySaysWhenStockSparkDoesNotRun() throws Exception {
    JarRun certify = run("certify", "-J-Xmx1q", JarRun.spark());

    assertThat(certify.exit()).isEqualTo(2);
    assertThat(certify.err()).contains("stock Spark does not run", "-Xmx1q");
    assertThat(folder.resolve("rowview-matrix.txt")).doesNotExist();
  }

  @Test
  void certifyLeavesAFileThatIsNoMatrixAlone() throws Exception {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes\n");

    assertThat(run("certify", JarRun.spark(), "-o", "notes.txt").exit()).isEqualTo(2);
    assertThat(notes).hasContent("my notes");
  }

  @ParameterizedTest
  @CsvSource({
    "--version, 0, rowview 0.",
    "--help, 0, certify",
    "check --help, 0, SPARK_HOME",
    "builds, 0, | 3.5.10 | 2.12 | 1.13.1 |",
    "--json, 2, Unknown option",
    "chek, 2, rowview check",
    "check /no/spark, 2, there is no Spark SQL",
    "certify /no/spark, 2, there is no Spark SQL"
  })
  void exitsWithTheDocumentedCode(String arguments, int exit, String message) throws Exception {
    JarRun jvm = inProcess(arguments.split(" ", -1));

    assertThat(jvm.exit()).isEqualTo(exit);
    assertThat(exit == 0 ? jvm.out() : jvm.err()).contains(message).doesNotContain("Exception");
  }

  private String file(String name) {
    return folder.resolve(name).toString();
  }

  private JarRun run(String... arguments) throws Exception {
    return JarRun.commandLine(folder, arguments);
  }

  private static String withoutOrc() throws Exception {
    return JarRun.spark().replaceAll("orc-core-[^/\\\\]*jar", "gone.jar");
  }
}
