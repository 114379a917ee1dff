package io.rowview.matrix;

import static io.rowview.matrix.Patch.FILLS;
import static io.rowview.matrix.Patch.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixTest {
  private static final String WRITER = "org.apache.parquet.column.impl.ColumnWriterBase";
  private static final String STORE = "org.apache.parquet.column.impl.ColumnWriteStoreBase";
  private static final Set<Patch> ALL = EnumSet.allOf(Patch.class);

  private Path file;

  @BeforeEach
  void recordOneBuild(@TempDir Path folder) throws IOException {
    file = folder.resolve("matrix.txt");
    Matrix.record(file, build("9.0.0", "a", "a"), ALL, 17);
  }

  @Test
  void acceptsKnownCodeUnderAnyVersionString() throws IOException {
    assertThat(refusals(build("9.0.0-vendor-7", "a", "a"))).isEmpty();
  }

  @Test
  void knowsTheVeryFilesOfABuildWithoutItsDigests() throws IOException {
    Files.writeString(file, Files.readString(file).replaceAll("parquet=\\w+", "parquet=0"));

    assertThat(refusals(build("9.0.0", "a", "a"))).isEmpty();
  }

  @Test
  void acceptsKnownCodeInOtherFiles() throws IOException {
    Files.writeString(file, Files.readString(file).replaceAll("files=\\w+", "files=0"));

    assertThat(refusals(build("9.0.0", "a", "a"))).isEmpty();
  }

  @Test
  void refusesOnlyThePatchThatDependsOnAChangedMethodAndNamesIt() throws IOException {
    assertThat(refusals(build("9.0.0", "changed", "a")))
        .containsExactly(entry(PARQUET, "ColumnWriterBase.write differs from Spark 9.0.0"));
  }

  @Test
  void refusesAnUntriedMixOfKnownClasses() throws IOException {
    Matrix.record(file, build("9.1.0", "b", "b"), ALL, 17);

    assertThat(refusals(build("9.1.0", "b", "b"))).isEmpty();
    assertThat(refusals(build("9.1.0", "a", "b"))).containsOnlyKeys(PARQUET);
  }

  @Test
  void refusesAPatchThatDidNotPassOnTheBuild() throws IOException {
    Matrix.record(file, build("9.0.0", "a", "a"), Set.of(FILLS), 17);

    assertThat(refusals(build("9.0.0", "a", "a"))).containsKey(PARQUET).doesNotContainKey(FILLS);
  }

  @Test
  void keepsBuildsInOrderOfVersionAndAddsUpTheirJavas() throws IOException {
    Matrix.record(file, build("9.0.10", "b", "b"), ALL, 17);
    Matrix.record(file, build("9.0.2", "c", "c"), ALL, 17);
    Matrix.record(file, build("9.0.0", "a", "a"), ALL, 21);

    assertThat(Matrix.buildsIn(file))
        .map(build -> build.versions().spark() + " " + build.javas())
        .containsExactly("9.0.0 [17, 21]", "9.0.2 [17]", "9.0.10 [17]");
  }

  @Test
  void forgetsTheJavasOfABuildWhoseCodeHasChanged() throws IOException {
    Matrix.record(file, build("9.0.0", "b", "a"), ALL, 21);

    assertThat(Matrix.buildsIn(file)).flatMap(Build::javas).containsExactly(21);
  }

  @Test
  void readsAFileThatAnEditorHasSaved() throws IOException {
    String edited = Files.readString(file).replace(" ", " \t").replace("\n", " \r\n\r\n");
    Files.writeString(file, "\uFEFF" + edited);

    assertThat(refusals(build("9.0.0", "a", "a"))).isEmpty();
    assertThat(refusals(build("9.0.0", "b", "a")).get(PARQUET)).contains("ColumnWriterBase.write");
  }

  @Test
  void namesTheLineOfAFileThatIsNoMatrix() throws IOException {
    Files.writeString(file, "# notes\nbuy milk\n");

    assertThatThrownBy(() -> Matrix.requireAppendable(file))
        .hasMessageContaining(file.toString())
        .hasMessageContaining("line 2");
  }

  @Test
  void saysThatAFileOrItsFolderIsMissing() {
    Path missing = file.resolveSibling("no/such.txt");

    assertThatThrownBy(() -> Matrix.buildsIn(missing)).hasMessageEndingWith("does not exist");
    assertThatThrownBy(() -> Matrix.requireAppendable(missing)).hasMessageContaining("its folder");
  }

  @Test
  void theBundledMatrixHasEveryPatchForEveryGeneration() throws IOException {
    assertThat(new Matrix(Optional.empty()).builds())
        .filteredOn(build -> build.digests().keySet().equals(ALL))
        .map(build -> build.versions().spark().substring(0, 3) + "_" + build.versions().scala())
        .contains("3.5_2.12", "3.5_2.13", "4.0_2.13", "4.1_2.13", "4.2_2.13", "4.3_2.13");
  }

  private Map<Patch, String> refusals(ClassFiles build) throws IOException {
    return new Matrix(Optional.of(file)).refusals(build, ALL);
  }

  private static FakeBuild build(String version, String write, String endRecord) {
    return new FakeBuild(version)
        .with(WRITER, new TreeMap<>(Map.of("write", write, "close", "")))
        .with(STORE, Map.of("endRecord", endRecord));
  }
}
