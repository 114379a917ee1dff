package io.rowview.advice.parquet;

import static io.rowview.advice.spark.CertifyInputs.ALL_FLAT;
import static io.rowview.advice.spark.CertifyInputs.ALL_NESTED;
import static io.rowview.advice.spark.CertifyInputs.NARROW;
import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.PARQUET;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import io.rowview.catalog.CertifyCase;
import java.util.List;

/**
 * The Parquet writes that a build must pass. The data is small, so pages, dictionaries and row
 * groups are made small enough to fill many times over.
 */
final class ParquetCases {
  private static final String ANCIENT =
      """
      select date_from_unix_date(int(-id * 400)) day, array(timestamp_seconds(-id * 40000001)) ts,
        make_ym_interval(int(id)) months, make_dt_interval(int(id)) days from range(1000)
      """;

  private static final String VARIANTS =
      "select id, to_variant_object(named_struct('n', i32, 'at', ts, 'list', array(few), 'd', d9)) v from flat";
  private static final String DERIVED =
      "select *, reverse(few) back, 'x' one from flat where part <> 1";

  private static final String JOINED =
      "select /*+ broadcast(d) */ * from flat join (select id % 3 part, string(id) name from range(5)) d using (part)";

  /** Each key has few values, so that every later one has ties to break. */
  private static final String TIED =
      """
      select id, bool, tinyint(i8 % 2) i8, smallint(i16 % 2) i16, date_from_unix_date(i32 % 2) day,
        timestamp_micros(i64 % 2) ts, float(i32 % 3 * 0d) f32,
        element_at(array(-0d, 0d, double('NaN')), int(id % 3 + 1)) f64, binary(label) bin, d38
      from flat sort by bool, i8, i16 desc, day, ts, f32, f64 desc, bin, d38""";

  private static final String BY_DECIMALS =
      "select id, cast(part / 4 as decimal(9, 2)) narrow, cast(id % 2 as decimal(30, 2)) wide from flat";

  private static final String CACHED =
      "select *, array(i32) list, named_struct('s', few) struct from flat where id < 4500";

  private ParquetCases() {}

  static List<CertifyCase> all() {
    return List.of(
        parquet("flat-types", ALL_FLAT).runWith(PARQUET).andVerified().runWith(VIEWS, PARQUET),
        parquet("flat-types-legacy-bloom-plain", ALL_FLAT)
            .setting("parquet.writeLegacyFormat", true)
            .setting("parquet.outputTimestampType", "TIMESTAMP_MILLIS")
            .option("parquet.enable.dictionary", false)
            .option("parquet.page.row.count.limit", 333)
            .option("parquet.bloom.filter.enabled", true)
            .option("parquet.bloom.filter.max.bytes", 1024)
            .option("compression", "zstd")
            .runWith(PARQUET),
        parquet("nested-types", ALL_NESTED)
            .runWith(PARQUET)
            .runWith(VIEWS)
            .andVerified()
            .runWith(VIEWS, PARQUET),
        parquet("nested-types-legacy-off-heap", ALL_NESTED)
            .setting("parquet.writeLegacyFormat", true)
            .setting("parquet.outputTimestampType", "TIMESTAMP_MICROS")
            .setting("columnVector.offheap.enabled", true)
            .setting("parquet.columnarReaderBatchSize", 777)
            .option("compression", "gzip")
            .runWith(VIEWS, PARQUET),
        parquet("ancient-dates", ANCIENT)
            .setting("parquet.datetimeRebaseModeInWrite", "LEGACY")
            .setting("parquet.int96RebaseModeInWrite", "LEGACY")
            .runWith(PARQUET),
        parquet("ancient-dates-forbidden", ANCIENT)
            .setting("parquet.datetimeRebaseModeInWrite", "EXCEPTION")
            .failing()
            .runWith(PARQUET),
        parquet(
                "variants-and-collations",
                "select parse_json(string(nullif(id % 9, 0))) v,"
                    + " chr(65 + id % 50) collate UTF8_LCASE s from range(1000)")
            .setting("variant.writeShredding.enabled", false)
            .setting("variant.inferShreddingSchema", false)
            .optional()
            .runWith(PARQUET),
        parquet("v2-pages", ALL_FLAT)
            .option("parquet.writer.version", "v2")
            .option("parquet.enable.dictionary#few", false)
            .runWith(PARQUET),
        parquet("shredded-variants", VARIANTS)
            .setting("variant.writeShredding.enabled", true)
            .setting(
                "variant.forceShreddingSchemaForTest", "n int, at timestamp, list array<string>")
            .optional()
            .runWith(PARQUET),
        parquet("inferred-shredding", VARIANTS).optional().runWith(PARQUET).allowing(VIEWS),
        parquet(
                "nanoseconds",
                "select array(cast(concat('2020-01-02 03:04:05.', id * 999983) as timestamp_ntz(9))) t from range(1000)")
            .setting("timestampNanosTypes.enabled", true)
            .optional()
            .runWith(PARQUET),
        parquet("times", "select make_time(int(id % 24), int(id % 60), 1.5) t from range(1000)")
            .setting("timeType.enabled", true)
            .optional()
            .runWith(PARQUET),
        parquet("filtered-and-computed", DERIVED)
            .runWith(PARQUET)
            .runWith(VIEWS, PARQUET)
            .andVerified(),
        parquet("joined-and-partitioned", JOINED)
            .partitionBy("name")
            .runWith(VIEWS, PARQUET, GROUP),
        parquet("coalesced", "select /*+ coalesce(1) */ * from nested")
            .partitionBy("part")
            .runWith(VIEWS, PARQUET, GROUP),
        parquet("sorted-by-several-keys", NARROW + " sort by part desc, few nulls last, d9 desc")
            .runWith(VIEWS, PARQUET, GROUP),
        parquet("sorted-by-radix", "select id, f64, f32 from flat sort by f32 desc nulls first")
            .runWith(VIEWS, PARQUET, GROUP),
        parquet("sorted-by-each-type", TIED).runWith(VIEWS, PARQUET, GROUP),
        sortedBy("many"),
        sortedBy("bin"),
        sortedBy("d18"),
        sortedBy("d38"),
        parquet("partitioned-by-decimals", BY_DECIMALS)
            .partitionBy("narrow", "wide")
            .runWith(GROUP),
        parquet("cached", CACHED).fromCache().runWith(VIEWS, PARQUET),
        parquet("constant-columns", "select * from parquet.`writes/joined-and-partitioned/stock`")
            .runWith(VIEWS, PARQUET),
        parquet("without-a-stage", DERIVED)
            .setting("codegen.wholeStage", false)
            .runWith(VIEWS, PARQUET),
        parquet("from-a-v2-scan-without-a-stage", "select * from source")
            .reading("using parquet options (path 'writes/nested-types/stock')")
            .setting("sources.useV1SourceList", "")
            .setting("codegen.wholeStage", false)
            .runWith(VIEWS)
            .runWith(VIEWS, PARQUET),
        parquet("partitioned-with-null-keys", NARROW)
            .partitionBy("part")
            .runWith(GROUP)
            .runWith(VIEWS, PARQUET, GROUP)
            .runWith(VIEWS, PARQUET, GROUP, WRITERS)
            .andVerified(),
        parquet("partitioned-without-codegen", NARROW)
            .partitionBy("label")
            .setting("codegen.wholeStage", false)
            .runWith(PARQUET, GROUP)
            .allowing(VIEWS)
            .andVerified(),
        parquet("unplanned", NARROW)
            .partitionBy("label")
            .setting("optimizer.plannedWrite.enabled", false)
            .runWith(VIEWS, PARQUET, GROUP),
        parquet("concurrent-writers", NARROW)
            .partitionBy("part")
            .setting("maxConcurrentOutputFileWriters", 3)
            .runWith(VIEWS)
            .runWith(VIEWS, PARQUET)
            .andVerified(),
        parquet("bucketed", NARROW).bucketBy("few").runWith(VIEWS, PARQUET, GROUP),
        parquet("records-per-file", NARROW)
            .option("maxRecordsPerFile", 1700)
            .runWith(PARQUET, WRITERS)
            .allowing(VIEWS));
  }

  /** Spark orders by a prefix of the first key, which it computes in another way for each type. */
  private static CertifyCase sortedBy(String column) {
    return parquet("sorted-by-" + column, "select id, " + column + " from flat sort by " + column)
        .runWith(VIEWS, PARQUET, GROUP);
  }

  private static CertifyCase parquet(String name, String query) {
    return new CertifyCase(name, "parquet", query)
        .option("parquet.page.size", 2048)
        .option("parquet.dictionary.page.size", 3000)
        .option("parquet.block.size", query.equals(ALL_FLAT) ? 200_000 : 30_000);
  }
}
