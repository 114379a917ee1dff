package io.rowview.advice.delta;

import io.rowview.catalog.CertifyCase;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Map;

/** The Delta writes that {@code certify} compares. Each commit takes seconds, so they are few. */
final class DeltaCases {
  static final Map<String, String> SESSION =
      Map.of(
          "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
          "spark.sql.catalog.spark_catalog", DeltaAdvice.PACKAGE + "catalog.DeltaCatalog",
          "spark.databricks.delta.snapshotPartitions", "1",
          // Without this, each commit reads the whole log back.
          "spark.databricks.delta.writeChecksumFile.enabled", "false");

  private static final String LOG = "_delta_log";
  private static final String ADDED_FILES =
      """
      select json_tuple(get_json_object(value, '$.add'), 'partitionValues', 'size', 'stats')
      from text.`%s/*.json` where get_json_object(value, '$.add') is not null""";

  private DeltaCases() {}

  static List<CertifyCase> all() {
    return List.of(
        write(
                "delta-types",
                "select f.*, struct, array from flat f join nested using (id) order by id")
            .option("maxRecordsPerFile", 1500)
            .runWith(Patch.DELTA)
            .runWith(Patch.DELTA, Patch.PARQUET)
            .andVerified(),
        constrained("delta-partitions", "id")
            .runWith(Patch.DELTA, Patch.VIEWS, Patch.PARQUET, Patch.GROUP, Patch.WRITERS),
        constrained("delta-broken-constraint", "few")
            .failing()
            .runWith(Patch.GROUP)
            .allowing(Patch.DELTA)
            .allowing(Patch.VIEWS));
  }

  private static CertifyCase constrained(String name, String required) {
    String columns = "id bigint, label string, few string, f64 double";
    return write(name, "select id, label, few, f64 from flat")
        .appendingTo(
            "create table delta.`%s` ("
                + columns.replaceFirst(required + " \\w+", "$0 not null")
                + ") using delta partitioned by (label)");
  }

  private static CertifyCase write(String name, String query) {
    return new CertifyCase(name, "delta", query).recordedIn(LOG, ADDED_FILES);
  }
}
