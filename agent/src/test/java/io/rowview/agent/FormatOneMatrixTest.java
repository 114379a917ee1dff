package io.rowview.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.matrix.ClassFiles;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Library;
import io.rowview.matrix.Matrix;
import io.rowview.matrix.MatrixFile;
import io.rowview.matrix.Patch;
import io.rowview.matrix.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A matrix that rowview 0.1.0 wrote, here made to describe a vendor's build of Spark 4.1.4. */
class FormatOneMatrixTest {
  private static final Path RELEASED =
      Path.of("../test-apps/src/test/resources/released/0.1.0/matrix.txt");
  private static final String VECTOR =
      "org.apache.spark.sql.execution.vectorized.OnHeapColumnVector";
  private static final ClassFiles SPARK = ClassFiles.of(FormatOneMatrixTest.class.getClassLoader());

  /** A build without a class that {@code fills}, {@code views} and {@code scan} depend on. */
  private static final ClassFiles VENDOR =
      path ->
          path.equals(VECTOR.replace('.', '/') + ".class")
              ? Optional.empty()
              : SPARK.resource(path);

  private final Targets targets = WritePathLoader.catalog().targets();
  private Path file;

  @BeforeEach
  void writeFile(@TempDir Path folder) throws IOException {
    String text =
        Files.readString(RELEASED)
            .replace("build 4.1.4", "build 4.1.4-vendor")
            .replaceAll("class " + VECTOR + "\n.*\n", "");
    file = Files.writeString(folder.resolve("matrix.txt"), text);
  }

  @Test
  void stillAdmitsThePatchWhoseTargetsItIncluded() throws IOException {
    assertThat(new Matrix(targets, Optional.empty()).select(Library.SPARK, VENDOR).refusals())
        .containsOnlyKeys(Patch.FILLS, Patch.VIEWS, Patch.SCAN, Feature.BINARY_COLUMNS);
    assertThat(new Matrix(targets, Optional.of(file)).select(Library.SPARK, VENDOR).refusals())
        .containsOnlyKeys(Patch.VIEWS, Patch.SCAN, Feature.BINARY_COLUMNS);
  }

  @Test
  void keepsItsEntryWhenCertifyAddsAnother() throws IOException {
    new MatrixFile(file)
        .record(SPARK, Map.of(Library.SPARK, "v4_0"), targets, Set.of(Patch.GROUP), 21);
    Matrix matrix = new Matrix(targets, Optional.of(file));
    assertThat(Files.readString(file)).contains("format 3");
    assertThat(matrix.certified())
        .map(build -> build.versions().of(Library.SPARK) + " " + build.passed().size())
        .containsOnly("4.1.4 1", "4.1.4-vendor 6");
    assertThat(matrix.select(Library.SPARK, VENDOR).refusals())
        .containsOnlyKeys(Patch.VIEWS, Patch.SCAN, Feature.BINARY_COLUMNS);
    assertThat(matrix.adviceToCertifyAgain()).isPresent();
  }
}
