package io.rowview.apps.jar;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in the folder of resources were written by rowview 0.1.0 and 0.2.0, on Spark 4.1.4. */
class ReleasedFilesIT {
  private static final String CHANGED = "certify again for views+parquet+orc+group+writers";

  @TempDir private Path folder;

  @BeforeEach
  void copyFiles() throws IOException {
    for (String name : List.of("matrix.txt", "report.jsonl", "totals.json")) {
      copy("0.1.0/" + name, name);
    }
  }

  private String file(String name) {
    return folder.resolve(name).toString();
  }

  private void copy(String resource, String name) throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/released/" + resource)) {
      Files.copy(file, folder.resolve(name));
    }
  }

  @Test
  void aReportSumsUpToTheSameTotals() throws Exception {
    JsonNode released = new ObjectMapper().readTree(folder.resolve("totals.json").toFile());
    ObjectNode totals =
        (ObjectNode) JarRun.inProcess("report", "--json", file("report.jsonl")).json();
    totals.retain(released.properties().stream().map(Map.Entry::getKey).toList());

    assertThat(withoutAdvice(totals)).isEqualTo(withoutAdvice(released));
  }

  /** What a user can change follows what the current release can do. */
  private static JsonNode withoutAdvice(JsonNode totals) {
    totals
        .findParents("change")
        .forEach(reason -> ((ObjectNode) reason).remove(List.of("change", "tables")));
    return totals;
  }

  @Test
  void aMatrixIsListedWholeAndSaysWhatToCertifyAgain() throws Exception {
    assertThat(JarRun.inProcess("builds", "--matrix", file("matrix.txt")).out())
        .contains(
            "| 4.1.4 | 2.13 | 1.16.0 | 2.2.2 | absent | absent | absent | absent | 17 |", CHANGED);
    assertThat(
            JarRun.inProcess("builds", "--json", "--matrix", file("matrix.txt"))
                .json()
                .at("/0/patches"))
        .hasSize(6);
    JarRun check = JarRun.inProcess("check", "--matrix", file("matrix.txt"), JarRun.spark());
    assertThat(check.exit()).isZero();
    assertThat(check.out()).contains(CHANGED);
  }

  @Test
  void aMatrixWithTableFormatsOpensAndSaysWhatToCertifyAgain() throws Exception {
    String changed =
        "certify again for views+parquet+orc+group+writers+delta+iceberg+csv+json+scan";
    copy("0.2.0/matrix.txt", "second.txt");

    assertThat(JarRun.inProcess("builds", "--matrix", file("second.txt")).out())
        .contains(
            "| 4.1.4 | 2.13 | 1.16.0 | 2.2.2 | 4.4.1 | 1.12.0 | absent | absent | 17 |",
            "| views+fills+parquet+orc+group+writers+delta+iceberg+csv+json+scan |",
            changed);
    assertThat(
            JarRun.probe(folder, JarRun.spark(), JarRun.agent("matrix=second.txt")).rowviewLines())
        .satisfiesExactly(
            line -> assertThat(line).contains("on: views+fills+parquet+orc+group+writers"),
            line -> assertThat(line).endsWith(changed));
  }

  @Test
  void theAgentStartsWithItAndWarnsOnce() throws Exception {
    assertThat(
            JarRun.probe(folder, JarRun.spark(), JarRun.agent("matrix=matrix.txt")).rowviewLines())
        .satisfiesExactly(
            line -> assertThat(line).contains("on: views+fills+parquet+orc+group+writers"),
            line -> assertThat(line).endsWith(CHANGED));
  }
}
