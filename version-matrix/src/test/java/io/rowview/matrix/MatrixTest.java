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
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixTest {
  private static final String SPARK_MARKER =
      "org.apache.spark.sql.execution.datasources.OutputWriter";
  private static final String PARQUET_MARKER = "org.apache.parquet.column.ParquetProperties";
  private static final String TARGETS =
      """
      [spark: fills]
      example.Vector
      [spark: group parquet]
      example.Sort
      [parquet: parquet]
      example.Writer
      example.Store endRecord
      """;
  private static final Set<Patch> ALL = EnumSet.allOf(Patch.class);

  private Path file;
  private Targets targets = Targets.parse(TARGETS);

  @BeforeEach
  void recordOneBuild(@TempDir Path folder) throws IOException {
    file = folder.resolve("matrix.txt");
    record(build("9.0.0", "a", "a"), ALL, 17);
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
        .containsExactly(
            entry(PARQUET, "Writer.write differs from Spark 9.0.0's parquet-java unknown"));
  }

  @Test
  void aChangeInTheCodeOfAFeatureCostsOnlyThatFeature() throws IOException {
    targets = Targets.parse(TARGETS + "[spark: v2-writes]\nexample.Task\n");
    record(withTask("9.0.0", "a"), ALL, 17);

    assertThat(refusals(withTask("9.0.1", "b")))
        .containsExactly(entry(Feature.V2_WRITES, "Task.run differs from Spark 9.0.0"));
    assertThat(refusals(withTask("9.0.1", "a"))).isEmpty();
  }

  @Test
  void aFeatureIsProvedOnlyByTheComparisonsThatReachIt() throws IOException {
    targets = Targets.parse(TARGETS + "[spark: v2-writes]\nexample.Task\n");
    record(withTask("9.0.0", "a"), EnumSet.complementOf(EnumSet.of(Patch.ICEBERG)), 17);
    FakeBuild changed = withTask("9.0.0", "b");
    Map<Library, String> generations = Map.of(Library.SPARK, "v3_5", Library.PARQUET, "v1_13");

    new MatrixFile(file).record(changed, generations, targets, Set.of(FILLS), Set.of(FILLS), 17);
    assertThat(refusals(changed)).containsKey(Feature.V2_WRITES);
    new MatrixFile(file)
        .record(changed, generations, targets, Set.of(PARQUET), Set.of(PARQUET), 17);
    assertThat(refusals(changed)).containsOnlyKeys(Feature.V2_WRITES);
    assertThat(matrix().adviceToCertifyAgain()).isEmpty();
    Set<Patch> both = Set.of(PARQUET, Patch.ICEBERG);
    new MatrixFile(file).record(changed, generations, targets, both, both, 17);
    assertThat(refusals(changed)).isEmpty();
  }

  @Test
  void entriesThatShareABuildKeepEachOthersProofs() throws IOException {
    targets = Targets.parse(TARGETS + "[spark: v2-writes]\nexample.Task\n");
    FakeBuild changed = withTask("9.0.1", "b").with("example.Vector", Map.of("fill", "b"));
    Set<Patch> others = EnumSet.complementOf(EnumSet.of(FILLS));

    record(changed, others, 17);
    new MatrixFile(file).record(changed, Map.of(Library.SPARK, "v3_5"), targets, Set.of(FILLS), 17);

    assertThat(matrix().certified()).hasSize(3);
    assertThat(refusals(changed)).isEmpty();
  }

  @Test
  void aMethodThatIsLeftOutMayChangeAndNoOtherMayAppear() throws IOException {
    targets = Targets.parse("[spark: fills]\nexample.Vector -copy\n");
    FakeBuild build = build("9.0.0", "a", "a");
    record(build.with("example.Vector", Map.of("fill", "a", "copy", "a")), ALL, 17);

    assertThat(refusals(build.with("example.Vector", Map.of("fill", "a", "copy", "b")))).isEmpty();
    assertThat(refusals(build.with("example.Vector", Map.of("fill", "a", "other", "a"))))
        .containsOnlyKeys(FILLS);
    assertThatThrownBy(() -> Targets.parse("[spark: fills]\nexample.Vector fill -copy"))
        .hasMessageContaining("example.Vector both");
  }

  @Test
  void theReplayHoldsEachPatchReleaseAgainstAllBeforeIt() throws IOException {
    record(build("9.0.1", "b", "a"), ALL, 17);
    record(build("9.0.2", "a", "a"), ALL, 17);
    record(build("9.1.0", "c", "a"), ALL, 17);

    assertThat(Replay.lossesByRelease(matrix().certified(), targets))
        .containsExactly(
            entry(
                "9.0.1",
                Map.of(PARQUET, "Writer.write differs from Spark 9.0.0's parquet-java unknown")),
            entry("9.0.2", Map.of()));
  }

  @Test
  void refusesAnUntriedMixOfOneLibrarysClasses() throws IOException {
    record(build("9.1.0", "b", "b"), ALL, 17);
    assertThat(refusals(build("9.1.0", "b", "b"))).isEmpty();
    assertThat(refusals(build("9.1.0", "a", "b"))).containsOnlyKeys(PARQUET);
  }

  @Test
  void givesEachLibraryTheGenerationOfItsOwnBuild() throws IOException {
    FakeBuild newer = build("9.1.0", "b", "b").with("example.Sort", Map.of("sort", "b"));
    new MatrixFile(file)
        .record(newer, Map.of(Library.SPARK, "v4_1", Library.PARQUET, "v1_16"), targets, ALL, 17);
    FakeBuild mixed = build("9.0.0", "b", "b");
    assertThat(select(Library.SPARK, mixed).generation()).contains("v3_5");
    assertThat(select(Library.PARQUET, mixed).generation()).contains("v1_16");
    assertThat(refusals(mixed)).isEmpty();
  }

  @Test
  void takesTheGenerationThatAdmitsTheMostPatches() throws IOException {
    FakeBuild newer =
        build("9.1.0", "a", "a")
            .with("example.Sort", Map.of("sort", "b"))
            .with("example.Vector", Map.of("fill", "b"));
    new MatrixFile(file).record(newer, Map.of(Library.SPARK, "v4_1"), targets, ALL, 17);
    Selection mixed = select(Library.SPARK, newer.with("example.Vector", Map.of("fill", "a")));
    assertThat(mixed.generation()).contains("v4_1");
    assertThat(mixed.refusals()).containsOnlyKeys(FILLS);
  }

  @Test
  void prefersAPatchToAnyNumberOfFeatures() throws IOException {
    targets = Targets.parse(TARGETS + "[spark: v2-writes v2-scans]\nexample.Task\n");
    record(withTask("9.0.0", "a"), ALL, 17);
    FakeBuild newer = withTask("9.1.0", "b").with("example.Vector", Map.of("fill", "b"));
    new MatrixFile(file).record(newer, Map.of(Library.SPARK, "v4_1"), targets, ALL, 17);

    Selection mixed = select(Library.SPARK, withTask("9.0.1", "b"));

    assertThat(mixed.generation()).contains("v3_5");
    assertThat(mixed.refusals()).containsOnlyKeys(Feature.V2_WRITES, Feature.V2_SCANS);
  }

  @Test
  void aLibraryThatIsNotInstalledIsAbsentAndRefusesNothing() throws IOException {
    Selection orc = select(Library.ORC, build("9.0.0", "a", "a"));
    assertThat(orc.label()).isEqualTo("absent");
    assertThat(orc.refusals()).isEmpty();
  }

  @Test
  void refusesAPatchThatDidNotPassOnTheBuild() throws IOException {
    record(build("9.0.0", "a", "a"), Set.of(FILLS), 17);
    assertThat(refusals(build("9.0.0", "a", "a"))).containsKey(PARQUET).doesNotContainKey(FILLS);
  }

  @Test
  void saysToCertifyAgainOnlyForThePatchWhoseTargetsHaveChanged() throws IOException {
    assertThat(matrix().adviceToCertifyAgain()).isEmpty();
    targets = Targets.parse(TARGETS + "[spark: group]\nexample.NotThere\n");
    assertThat(matrix().adviceToCertifyAgain())
        .get()
        .asString()
        .endsWith("certify again for group");
    assertThat(refusals(build("9.0.0", "a", "a"))).containsOnlyKeys(Patch.GROUP);
  }

  @Test
  void keepsBuildsInOrderOfVersionAndAddsUpTheirJavas() throws IOException {
    record(build("9.0.10", "b", "b"), ALL, 17);
    record(build("9.0.2", "c", "c"), ALL, 17);
    record(build("9.0.0", "a", "a"), ALL, 21);
    assertThat(matrix().certified())
        .map(build -> build.versions().of(Library.SPARK) + " " + build.javas())
        .containsExactly("9.0.0 [17, 21]", "9.0.2 [17]", "9.0.10 [17]");
  }

  @Test
  void forgetsTheJavasOfABuildWhoseCodeHasChanged() throws IOException {
    record(build("9.0.0", "b", "a"), ALL, 21);
    assertThat(matrix().certified()).flatMap(Comparison::javas).containsExactly(21);
  }

  @Test
  void keepsThePatchesThatWereNotTriedWhileTheirCodeIsTheSame() throws IOException {
    record(build("9.0.0", "a", "a"), Set.of(FILLS, PARQUET), 17);
    targets = Targets.parse(TARGETS + "[spark: csv]\nexample.Sort\n[orc: csv]\nexample.Vector\n");
    FakeBuild changed = build("9.0.0", "changed", "a").with("org.apache.orc.OrcFile", Map.of());
    Set<Patch> csv = Set.of(Patch.CSV);

    new MatrixFile(file)
        .record(
            changed,
            Map.of(Library.SPARK, "v3_5", Library.PARQUET, "v1_13", Library.ORC, "v1_9"),
            targets,
            csv,
            csv,
            17);

    assertThat(matrix().certified())
        .map(Comparison::passed)
        .containsExactly(Set.of(FILLS, Patch.CSV));
    assertThat(refusals(changed)).containsOnlyKeys(PARQUET, Patch.GROUP);
  }

  @Test
  void readsAFileThatAnEditorHasSaved() throws IOException {
    String edited = Files.readString(file).replace(" ", " \t").replace("\n", " \r\n\r\n");
    Files.writeString(file, "\uFEFF" + edited);
    assertThat(refusals(build("9.0.0", "a", "a"))).isEmpty();
    assertThat(refusals(build("9.0.0", "b", "a")).get(PARQUET)).contains("Writer.write");
  }

  @Test
  void namesTheLineOfAFileThatIsNoMatrix() throws IOException {
    Files.writeString(file, "# notes\nbuy milk\n");
    assertThatThrownBy(new MatrixFile(file)::requireAppendable)
        .hasMessageContaining(file.toString())
        .hasMessageContaining("line 2");
  }

  @Test
  void refusesAFileInALaterFormat() throws IOException {
    Files.writeString(file, Files.readString(file).replace("format 3", "format 4"));
    assertThatThrownBy(this::matrix)
        .hasMessageContaining("format 4, which only a later rowview reads");
  }

  @Test
  void saysThatAFileOrItsFolderIsMissing() {
    file = file.resolveSibling("no/such.txt");
    assertThatThrownBy(this::matrix).hasMessageEndingWith("does not exist");
    assertThatThrownBy(new MatrixFile(file)::requireAppendable).hasMessageContaining("its folder");
  }

  private void record(ClassFiles build, Set<Patch> passed, int java) throws IOException {
    new MatrixFile(file)
        .record(
            build, Map.of(Library.SPARK, "v3_5", Library.PARQUET, "v1_13"), targets, passed, java);
  }

  private Matrix matrix() throws IOException {
    return new Matrix(targets, Optional.of(file));
  }

  private Selection select(Library library, ClassFiles build) throws IOException {
    return matrix().select(library, build);
  }

  private Map<Part, String> refusals(ClassFiles build) throws IOException {
    Map<Part, String> refusals = new HashMap<>(select(Library.SPARK, build).refusals());
    refusals.putAll(select(Library.PARQUET, build).refusals());
    return refusals;
  }

  private static FakeBuild withTask(String version, String run) {
    return build(version, "a", "a").with("example.Task", Map.of("run", run));
  }

  private static FakeBuild build(String version, String write, String endRecord) {
    return new FakeBuild(version)
        .with(SPARK_MARKER, Map.of())
        .with(PARQUET_MARKER, Map.of())
        .with("example.Vector", Map.of("fill", "a"))
        .with("example.Sort", Map.of("sort", "a"))
        .with("example.Writer", new TreeMap<>(Map.of("write", write, "close", "")))
        .with("example.Store", Map.of("endRecord", endRecord));
  }
}
