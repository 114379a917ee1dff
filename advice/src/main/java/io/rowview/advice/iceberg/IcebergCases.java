package io.rowview.advice.iceberg;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ICEBERG;
import static io.rowview.matrix.Patch.PARQUET;
import static io.rowview.matrix.Patch.SCAN;
import static io.rowview.matrix.Patch.VIEWS;

import io.rowview.catalog.CertifyCase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Iceberg writes that {@code certify} compares, with small pages, row groups and files. */
final class IcebergCases {
  private static final String CATALOG = "spark.sql.catalog." + CertifyCase.CATALOG;

  static final Map<String, String> SESSION =
      Map.of(
          CATALOG,
          "org.apache.iceberg.spark.SparkCatalog",
          CATALOG + ".type",
          "hadoop",
          CATALOG + ".warehouse",
          Path.of(CertifyCase.CATALOG).toAbsolutePath().toString());

  private static final String SMALL =
      """
      'write.parquet.page-size-bytes' = 2048,
      'write.parquet.dict-size-bytes' = 3000, 'write.parquet.row-group-size-bytes' = 30000,
      'write.target-file-size-bytes' = 150000, 'write.parquet.bloom-filter-enabled.column.few' = true,
      'write.parquet.bloom-filter-max-bytes' = 1024, 'write.distribution-mode' = 'none'""";

  private static final String DATA_FILES =
      """
      select to_json(struct(record_count, file_size_in_bytes, column_sizes, value_counts,
        null_value_counts, nan_value_counts, lower_bounds, upper_bounds, split_offsets))
      from %s.all_data_files""";

  private static final String WITH_FLOATS =
      "select *, if(id > 99, named_struct('f', f32, 'd', f64), null) floats from flat";

  /** It reads what stock has written before. Iceberg gives batches only of flat columns. */
  private static final String FROM_ICEBERG =
      "select id, bool, i32, i64, f32, f64, few, many, bin, day, ts, ntz, d9, d18, d38, drift from "
          + CertifyCase.CATALOG
          + ".`iceberg-flat-types`.stock";

  /** Iceberg's reader gives a partition's value, and a file's name, as a constant vector. */
  private static final String WITH_CONSTANTS =
      "select id, bool, _file source, i32, few, ntz from "
          + CertifyCase.CATALOG
          + ".`iceberg-own-vectors-fanned-out`.stock";

  private IcebergCases() {}

  static List<CertifyCase> all() {
    return List.of(
        write("iceberg-flat-types", "as " + WITH_FLOATS)
            .runWith(ICEBERG, PARQUET)
            .runWith(ICEBERG, PARQUET, VIEWS)
            .andVerified(),
        // Early releases of Spark 3.5 rebuild every list on its way into a table.
        write("iceberg-nested-types", "as select * from nested")
            .runWith(ICEBERG, PARQUET)
            .allowing(VIEWS),
        write(
                "iceberg-nested-decoded",
                "as select *, _pos position from "
                    + CertifyCase.CATALOG
                    + ".`iceberg-nested-types`.stock")
            .runWith(ICEBERG, PARQUET, SCAN)
            .allowing(VIEWS)
            .andVerified(),
        write("iceberg-flat-decoded", "as " + FROM_ICEBERG)
            .runWith(ICEBERG, PARQUET, SCAN)
            .runWith(ICEBERG, PARQUET, SCAN, VIEWS)
            .andVerified(),
        write("iceberg-own-vectors-fanned-out", "partitioned by (bool) as " + FROM_ICEBERG)
            .setting("codegen.wholeStage", false)
            .runWith(ICEBERG, PARQUET, VIEWS),
        // Unless it fans out, Iceberg has Spark sort the rows by its transforms.
        write(
                "iceberg-sorted-by-transforms",
                false,
                "partitioned by (bool, bucket(2, id), truncate(1, few), years(ntz)) as "
                    + WITH_CONSTANTS)
            .runWith(ICEBERG, PARQUET, VIEWS, GROUP),
        merge().runWith(ICEBERG, PARQUET));
  }

  /** It matches no row, since a delete file would hold the random name of a data file. */
  private static CertifyCase merge() {
    return CertifyCase.ofStatement(
            "iceberg-merged",
            "merge into %s old using flat on old.id = flat.id"
                + " when matched then delete when not matched then insert *")
        .appendingTo(
            "create table %s using iceberg tblproperties ("
                + SMALL
                + ", 'write.merge.mode' = 'merge-on-read') as select * from flat limit 0")
        .recordedIn("metadata", DATA_FILES)
        .blaming(ICEBERG);
  }

  private static CertifyCase write(String name, String clauses) {
    return write(name, true, clauses);
  }

  private static CertifyCase write(String name, boolean fansOut, String clauses) {
    String properties = SMALL + ", 'write.spark.fanout.enabled' = " + fansOut;
    return CertifyCase.ofStatement(
            name, "create table %s using iceberg tblproperties (" + properties + ") " + clauses)
        .recordedIn("metadata", DATA_FILES)
        .blaming(ICEBERG);
  }
}
