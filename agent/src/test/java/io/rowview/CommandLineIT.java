package io.rowview;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  @TempDir private Path folder;

  @Test
  void checkListsThePatchesAndTheLineToPaste() throws Exception {
    Jvm check = run("check", Jvm.spark());

    assertThat(check.exit()).isZero();
    assertThat(check.out())
        .containsPattern("parquet +on")
        .contains("spark.executor.extraJavaOptions=", "-javaagent:" + Jvm.JAR)
        .doesNotContain("refused", "certify");
  }

  @Test
  void certifyTurnsAHarmlesslyChangedBuildIntoAPatchedOne() throws Exception {
    String spark = VendorBuild.withHarmlessChange(folder, VendorBuild.COLUMN_WRITER, "writePage");
    Jvm before = run("check", spark);
    assertThat(before.exit()).isOne();
    assertThat(before.out())
        .containsPattern("parquet +refused +ColumnWriterBase.writePage differs")
        .contains(" certify ");

    Jvm certify = run("certify", spark, "--output", "vendor.txt");

    assertThat(certify.exit()).as(certify.out() + certify.err()).isZero();
    assertThat(certify.err()).contains("same   flat-types, with parquet");
    assertThat(certify.out()).contains("matrix=", "vendor.txt");
    assertThat(run("check", spark, "--matrix", "vendor.txt").exit()).isZero();
    assertThat(Jvm.probe(folder, spark, Jvm.agent("matrix=vendor.txt")).err())
        .contains("on: views+fills+parquet+orc+group+writers");
  }

  @Test
  void certifyRefusesABuildWhoseChangeAltersTheBytes() throws Exception {
    String spark = VendorBuild.withHarmfulChange(folder);

    Jvm certify = run("certify", "--json", spark);

    assertThat(certify.exit()).as(certify.err()).isOne();
    JsonObject patches =
        JsonParser.parseString(certify.out()).getAsJsonObject().getAsJsonObject("patches");
    assertThat(patches.get("parquet").toString()).contains("refused", "at byte");
    assertThat(patches.getAsJsonObject("orc").get("state").getAsString()).isEqualTo("on");
    assertThat(run("check", spark, "--matrix", "rowview-matrix.txt").out())
        .containsPattern("parquet +refused");
  }

  @Test
  void certifySaysWhenStockSparkDoesNotRun() throws Exception {
    Jvm certify = run("certify", "-J-Xmx1q", Jvm.spark());

    assertThat(certify.exit()).isEqualTo(2);
    assertThat(certify.err()).contains("stock Spark does not run", "-Xmx1q");
    assertThat(folder.resolve("rowview-matrix.txt")).doesNotExist();
  }

  @Test
  void certifyLeavesAFileThatIsNoMatrixAlone() throws Exception {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes\n");

    assertThat(run("certify", Jvm.spark(), "-o", "notes.txt").exit()).isEqualTo(2);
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
    Jvm jvm = run(arguments.split(" ", -1));

    assertThat(jvm.exit()).isEqualTo(exit);
    assertThat(exit == 0 ? jvm.out() : jvm.err()).contains(message).doesNotContain("Exception");
  }

  private Jvm run(String... arguments) throws Exception {
    return Jvm.commandLine(folder, arguments);
  }
}
