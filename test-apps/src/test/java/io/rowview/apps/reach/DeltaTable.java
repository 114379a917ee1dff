package io.rowview.apps.reach;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.compare.FileDigests;
import io.rowview.apps.harness.Spark;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the Delta apps share. */
final class DeltaTable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private DeltaTable() {}

  static Spark session() {
    return new Spark()
        .set("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
        .set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .set("spark.databricks.delta.snapshotPartitions", 1);
  }

  static String name(Path table) {
    return "delta.`" + table + "`";
  }

  /** The partition, statistics and bytes of each file that a commit added. Names are random. */
  static List<String> added(Path table, int version) throws IOException {
    List<String> files = new ArrayList<>();
    for (String line :
        Files.readAllLines(table.resolve("_delta_log/%020d.json".formatted(version)))) {
      JsonNode add = JSON.readTree(line).path("add");
      if (!add.isMissingNode()) {
        Path file = table.resolve(URI.create(add.required("path").asText()).getPath());
        files.add(
            "%s %s %s %s"
                .formatted(
                    add.required("partitionValues"),
                    add.required("size"),
                    add.required("stats").asText(),
                    FileDigests.digest(file)));
      }
    }
    Collections.sort(files);
    return files;
  }
}
