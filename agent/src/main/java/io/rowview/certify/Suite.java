package io.rowview.certify;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.ORC;
import static io.rowview.matrix.Patch.PARQUET;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import java.util.List;
import java.util.Map;

/**
 * The writes that a build must pass. The data is small, so pages, dictionaries and row groups are
 * made small enough to fill many times over.
 */
final class Suite {
  /** Every flat type with nulls, and columns whose values change their nature on the way. */
  private static final String FLAT =
      """
      select id, int(nullif(h % 4, 3)) part, elt(int(1 + h % 3), 'a/b', '', null) label,
        if(h % 7 = 0, null, h % 2 = 0) bool, tinyint(nullif(h % 256, 5) - 128) i8,
        smallint(nullif(h % 999, 5) * 65 - 32768) i16, if(h % 9 = 0, null, hash(id)) i32,
        if(h % 11 = 0, null, xxhash64(id)) i64, float(nullif(h % 50, 5) / 7) f32,
        case id % 1500 when 700 then double('NaN') when 1 then -0d when 2 then 0d else h / 3 end f64,
        concat('é', nullif(h % 40, 5)) few, if(h % 5 = 0, null, md5(string(id))) many,
        unhex(hex(nullif(h % 70000, 5))) bin, date_from_unix_date(int(h % 30000 - 5000)) day,
        if(h % 13 = 0, null, timestamp_micros(h * 1000003 - 500000000000000)) ts,
        cast(timestamp_micros(h * 999 - 500000000000) as timestamp_ntz) ntz,
        cast(nullif(h % 600, 5) / 100 - 3 as decimal(9, 2)) d9, cast(-h / 8 as decimal(18, 4)) d18,
        cast(xxhash64(id) as decimal(20, 0)) * cast(h % 9 / 8 as decimal(17, 5)) d38,
        case when id < 1500 then string(id % 5) when id < 2500 then null
          when id % 500 < 3 then repeat(string(id), 5000) else string(id) end drift,
        if(id < 2000, id div 300, h) runs, int(null) nothing
      from (select id, pmod(hash(id), 1000000007L) h from range(5000))
      """;

  /** Nulls and empty collections at every level. */
  private static final String NESTED =
      """
      select id, int(h % 3) part,
        if(h % 7 = 0, null, named_struct('a', nullif(h % 4, 0), 'inner',
          if(h % 5 = 0, null, named_struct('s', string(nullif(h % 9, 0)))))) struct,
        if(h % 11 = 0, null, slice(array(h % 90, null, id, 7), 1, int(h % 5))) array,
        slice(array(array_repeat(string(nullif(h % 3, 0)), int(h % 4)), null), 1, int(id % 3)) arrays,
        case h % 6 when 0 then null when 1 then map() else map('k', array(id / 7, null), 'l', null) end map,
        array(if(h % 13 = 0, null, named_struct(
          'm', map(id, timestamp_micros(h)), 'd', cast(id as decimal(30, 2))))) deep
      from (select id, pmod(hash(id), 1000000007L) h from range(3000))
      """;

  private static final String ANCIENT =
      """
      select date_from_unix_date(int(-id * 400)) day, array(timestamp_seconds(-id * 40000001)) ts,
        make_ym_interval(int(id)) months, make_dt_interval(int(id)) days from range(1000)
      """;

  private static final String ALL_FLAT = "select * from flat";
  private static final String ALL_NESTED = "select * from nested";
  private static final String NARROW = "select id, part, label, few, d9 from flat";

  static final Map<String, String> INPUTS = Map.of("flat", FLAT, "nested", NESTED);

  static final List<Write> WRITES =
      List.of(
          parquet("flat-types", ALL_FLAT).runWith(PARQUET).runWith(VIEWS, PARQUET),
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
          parquet("times", "select make_time(int(id % 24), int(id % 60), 1.5) t from range(1000)")
              .setting("timeType.enabled", true)
              .optional()
              .runWith(PARQUET),
          parquet("filtered", NARROW + " where id % 1000 <> 999").runWith(PARQUET).allowing(VIEWS),
          orc("orc-flat-types", ALL_FLAT).runWith(ORC).runWith(VIEWS, ORC),
          orc("orc-nested-partitioned", ALL_NESTED)
              .partitionBy("part")
              .runWith(ORC)
              .runWith(VIEWS, ORC, GROUP, WRITERS),
          parquet("partitioned-with-null-keys", NARROW)
              .partitionBy("part")
              .runWith(GROUP)
              .runWith(VIEWS, PARQUET, GROUP)
              .runWith(VIEWS, PARQUET, GROUP, WRITERS),
          parquet("partitioned-without-codegen", NARROW)
              .partitionBy("label")
              .setting("codegen.wholeStage", false)
              .runWith(PARQUET, GROUP)
              .allowing(VIEWS),
          new Write("json-partitioned-after-shuffle", "json", NARROW + " distribute by part")
              .partitionBy("label")
              .runWith(GROUP),
          parquet("bucketed", NARROW).bucketBy("few").runWith(VIEWS, PARQUET, GROUP),
          parquet("records-per-file", NARROW)
              .option("maxRecordsPerFile", 1700)
              .runWith(PARQUET, WRITERS)
              .allowing(VIEWS));

  private Suite() {}

  private static Write parquet(String name, String query) {
    return new Write(name, "parquet", query)
        .option("parquet.page.size", 2048)
        .option("parquet.dictionary.page.size", 3000)
        .option("parquet.block.size", query.equals(ALL_FLAT) ? 200_000 : 30_000);
  }

  private static Write orc(String name, String query) {
    return new Write(name, "orc", query)
        .option("orc.row.index.stride", 1000)
        .option("orc.rows.between.memory.checks", 1000)
        .option("orc.stripe.row.count", 2000)
        .option("orc.bloom.filter.columns", "id");
  }
}
