package io.rowview.apps.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Reference;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However rowview got into this JVM, the chosen patches run and give the reference's files. */
public final class InstalledApp {
  /** The property that lists the patches that should be on, if not all. */
  public static final String PATCHES = "apps.patches";

  /** A constant, so that the JVM which forks this app can read it without starting Spark. */
  public static final String ALL =
      "views+fills+parquet+orc+group+writers+csv+json+scan+parse+shuffle+sort+splice+arrow";

  private static final List<String> ON = List.of(System.getProperty(PATCHES, ALL).split("\\+"));

  @RegisterExtension static final Spark spark = new Spark();

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void writesStocksFiles(Sample sample) throws Exception {
    Outcome outcome = spark.run(sample.write()).assertSucceeded();
    assertThat(outcome.files())
        .isNotEmpty()
        .isEqualTo(
            RepeatableBytes.digests(Reference.folder().orElseThrow().resolve(sample.name())));
    List<String> expected = sample.patchesAmong(ON);
    if (!expected.isEmpty()) {
      assertThat(outcome.report()).hasSize(1);
    }
    for (ReportLine line : outcome.report()) {
      assertThat(line.patches()).as("%s", line).containsAll(expected).isSubsetOf(ON);
    }
  }

  @AfterAll
  void saidOnceWhatIsOn() throws IOException {
    List<String> lines = Spark.log().stream().filter(line -> line.contains("; on: ")).toList();
    assertThat(lines).singleElement().asString().contains(System.getProperty("apps.spark"));
    String on = StringUtils.substringBetween(lines.get(0) + ";", "; on: ", ";");
    assertThat(on.split("\\W+")).containsExactlyInAnyOrderElementsOf(ON);
  }
}
