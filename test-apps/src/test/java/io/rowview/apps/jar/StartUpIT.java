package io.rowview.apps.jar;

import static io.rowview.apps.jar.JarRun.agent;
import static io.rowview.apps.jar.VendorBuild.COLUMN_WRITER;
import static io.rowview.apps.jar.VendorBuild.WRITE_SUPPORT;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Artifacts;
import io.rowview.apps.fork.Full;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartUpIT {
  @TempDir private Path folder;

  @Test
  void saysInOneLineWhatItFoundAndWhatIsOn() throws Exception {
    assertThat(line(JarRun.spark(), agent(" Disable = ORC + group ,")))
        .containsPattern("^rowview [\\d.]+: Spark [\\d.]+, Scala 2.13, parquet-java [\\d.]+, ORC ")
        .endsWith(
            "on: views+fills+parquet+writers+csv+json+scan+parse+shuffle+sort+splice+arrow; off: orc+group (by argument)");
  }

  @ParameterizedTest
  @CsvSource({
    "disable=parqet, unknown patch 'parqet'",
    "disabel=orc, unknown argument 'disabel'",
    "matrix=missing.txt, the matrix missing.txt does not exist"
  })
  void aBadArgumentGetsOneWarningAndStockSpark(String arguments, String cause) throws Exception {
    assertThat(line(JarRun.spark(), agent(arguments)))
        .contains("WARNING", cause, "Spark runs stock");
  }

  @Test
  void aJarListedTwiceIsOneAgentWithBothArguments() throws Exception {
    assertThat(line(JarRun.spark(), agent("disable=orc"), agent("disable=group")))
        .contains("off: orc+group");
  }

  @Test
  void aBadArgumentIsNotUndoneByASecondListing() throws Exception {
    assertThat(line(JarRun.spark(), agent("disable=parqet"), agent(""))).contains("runs stock");
  }

  @ParameterizedTest
  @CsvSource({
    WRITE_SUPPORT + ", consumeField, ParquetWriteSupport.consumeField",
    COLUMN_WRITER + ", writePage, ColumnWriterBase.writePage"
  })
  void refusesABuildWithOneChangedMethodAndNamesIt(String type, String method, String named)
      throws Exception {
    assertThat(line(VendorBuild.withHarmlessChange(folder, type, method), agent("")))
        .containsPattern("refused: [a-z+]*parquet[a-z+]* \\(" + named + " differs from Spark")
        .containsPattern("on: [a-z+]*orc")
        .doesNotContainPattern("on: [a-z+]*parquet");
  }

  @Full
  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$, getValueFromVector, views",
    "org.apache.spark.sql.execution.datasources.BasicWriteJobStatsTracker, newTaskInstance, views",
    "org.apache.parquet.column.ParquetProperties, newValuesWriter, parquet"
  })
  void refusesAChangeToCodeThatAPatchBypasses(String type, String method, String patch)
      throws Exception {
    assertThat(line(VendorBuild.withHarmlessChange(folder, type, method), agent("")))
        .containsPattern("refused: [a-z+]*" + patch + "[a-z+]* \\(\\S+\\." + method + " differs")
        .doesNotContainPattern("on: [a-z+]*" + patch);
  }

  @Full
  @Test
  void refusesOnlyTheFeatureThatBypassesAChangedGetterOfArrow() throws Exception {
    String spark =
        VendorBuild.withHarmlessChange(folder, "org.apache.arrow.vector.IntVector", "get");

    assertThat(line(spark, agent("")))
        .contains("on: views", "without arrow-columns (IntVector.get differs")
        .doesNotContain("refused");
  }

  @Full
  @Test
  void refusesAParquetThatNoSparkShips() throws Exception {
    assertThat(
            line(
                JarRun.spark(Artifacts.jar("org.apache.parquet:parquet-column:1.14.4")), agent("")))
        .contains("parquet-java 1.14.4")
        .containsPattern("refused: [a-z+]*parquet[a-z+]* \\(\\w+\\.\\w+, .* differ from Spark")
        .doesNotContainPattern("on: [a-z+]*parquet");
  }

  @Test
  void aJvmWithoutSparkLoadsAHandfulOfClassesAndSaysNothing() throws Exception {
    JarRun jvm = JarRun.probe(folder, "", agent("report=r.jsonl"), "-Xlog:class+load:file=loaded");

    assertThat(jvm.out()).contains("no Spark");
    assertThat(jvm.err()).isEmpty();
    assertThat(folder.resolve("r.jsonl")).doesNotExist();
    assertThat(Files.readAllLines(folder.resolve("loaded")))
        .filteredOn(loaded -> loaded.contains(" io.rowview."))
        .hasSizeBetween(1, 12)
        .noneMatch(loaded -> loaded.contains("shaded"));
  }

  private String line(String classPath, String... options) throws Exception {
    JarRun jvm = JarRun.probe(folder, classPath, options);
    assertThat(jvm.out()).as(jvm.err()).contains("Spark loaded");
    assertThat(jvm.rowviewLines()).hasSize(1);
    return jvm.rowviewLines().get(0);
  }
}
