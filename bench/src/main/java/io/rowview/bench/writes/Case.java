package io.rowview.bench.writes;

import java.util.List;
import java.util.Map;

/**
 * One write.
 *
 * @param query selects from the view {@code input}
 */
record Case(
    String name,
    Input input,
    String query,
    String format,
    Layout layout,
    Map<String, String> options) {

  /** How rows are spread over files: by the column {@code part}, or by the first one's hash. */
  enum Layout {
    PLAIN,
    PARTITIONED,
    BUCKETED
  }

  static final String MAX_RECORDS = "maxRecordsPerFile";

  static final String DELTA = "delta";
  static final String ICEBERG = "iceberg";
  private static final String COPY = "select * from input";

  static final List<Case> ALL =
      List.of(
          copy("lineitem", Input.LINEITEM),
          copy("lineitem-zstd", Input.LINEITEM).with("compression", "zstd"),
          copy("lineitem-partitioned", Input.LINEITEM).in(Layout.PARTITIONED),
          copy("lineitem-shuffled", Input.LINEITEM)
              .of("select /*+ repartition(part) */ * from input")
              .in(Layout.PARTITIONED),
          copy("lineitem-bucketed", Input.LINEITEM).in(Layout.BUCKETED),
          copy("events", Input.EVENTS),
          copy("events-derived", Input.EVENTS)
              .of("select *, date(at) day, latency > 999 slow from input where action != 'list'"),
          copy("events-partitioned", Input.EVENTS).in(Layout.PARTITIONED),
          copy("nested", Input.NESTED),
          copy("nested-partitioned", Input.NESTED).in(Layout.PARTITIONED),
          copy("deep", Input.DEEP),
          copy("deep-partitioned", Input.DEEP).in(Layout.PARTITIONED),
          copy("orc-lineitem", Input.LINEITEM).as("orc"),
          copy("orc-nested-partitioned", Input.NESTED).as("orc").in(Layout.PARTITIONED),
          copy("csv-lineitem", Input.LINEITEM).as("csv"),
          copy("csv-events", Input.EVENTS).as("csv"),
          copy("json-events", Input.EVENTS).as("json"),
          copy("json-nested", Input.NESTED).as("json"),
          copy("v2-lineitem", Input.LINEITEM).with("parquet.writer.version", "v2"),
          copy("delta-lineitem", Input.LINEITEM).as(DELTA),
          copy("iceberg-lineitem", Input.LINEITEM).as(ICEBERG),
          copy("sparse", Input.SPARSE),
          copy("vectors", Input.VECTORS),
          copy("text", Input.TEXT),
          copy("decimals", Input.DECIMALS),
          copy("doubles", Input.DOUBLES),
          copy("tiny-files", Input.ORDERS).with(MAX_RECORDS, "100"),
          copy("many-partitions", Input.KEYS).in(Layout.PARTITIONED));

  boolean isCopy() {
    return query.equals(COPY);
  }

  /** A shuffle gives rows. */
  boolean passesBatchesThrough() {
    return !query.contains("repartition");
  }

  boolean isParquet() {
    return format.equals("parquet");
  }

  boolean isText() {
    return format.equals("csv") || format.equals("json");
  }

  boolean hasV2Pages() {
    return options.containsKey("parquet.writer.version");
  }

  boolean isDelta() {
    return format.equals(DELTA);
  }

  boolean isIceberg() {
    return format.equals(ICEBERG);
  }

  boolean isTable() {
    return isDelta() || isIceberg();
  }

  boolean isSorted() {
    return layout != Layout.PLAIN;
  }

  boolean limitsFiles() {
    return options.containsKey(MAX_RECORDS);
  }

  private static Case copy(String name, Input input) {
    return new Case(name, input, COPY, "parquet", Layout.PLAIN, Map.of());
  }

  private Case of(String otherQuery) {
    return new Case(name, input, otherQuery, format, layout, options);
  }

  private Case as(String otherFormat) {
    return new Case(name, input, query, otherFormat, layout, options);
  }

  private Case in(Layout otherLayout) {
    return new Case(name, input, query, format, otherLayout, options);
  }

  private Case with(String option, String value) {
    return new Case(name, input, query, format, layout, Map.of(option, value));
  }
}
