package io.rowview.bench.writes;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One write.
 *
 * @param kind the kind of job that it stands for
 * @param query selects from the view {@code input}, or changes {@code TABLE} if there is a {@code
 *     before}
 * @param before statements that make {@code TABLE}, and are not timed
 */
record Case(
    String name,
    String kind,
    Input input,
    String query,
    List<String> before,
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
  private static final Pattern NEEDS_ROWS =
      Pattern.compile("repartition|group by|over \\(|merge\\(|from_json");
  private static final String COPY = "select * from input";

  /** Each run defines this view anew, and so infers the types of the input. */
  static final String INFERRED = "inferred";

  /**
   * The input as a stream of one micro-batch, into the file sink or through {@code foreachBatch}.
   */
  static final String STREAMED = "streamed";

  static final String MICRO_BATCH = "micro_batch";

  /** The input, after Python has returned each of its Arrow batches. */
  static final String MAPPED = "mapped_in_arrow";

  static Case of(String name, String kind, Input input) {
    return new Case(name, kind, input, COPY, List.of(), "parquet", Layout.PLAIN, Map.of());
  }

  Case selecting(String otherQuery) {
    return new Case(name, kind, input, otherQuery, before, format, layout, options);
  }

  Case changing(String statement, String... makeTable) {
    return new Case(name, kind, input, statement, List.of(makeTable), format, layout, options);
  }

  Case as(String otherFormat) {
    return new Case(name, kind, input, query, before, otherFormat, layout, options);
  }

  Case in(Layout otherLayout) {
    return new Case(name, kind, input, query, before, format, otherLayout, options);
  }

  Case with(String option, String value) {
    return new Case(name, kind, input, query, before, format, layout, Map.of(option, value));
  }

  boolean isCopy() {
    return query.equals(COPY) || infers();
  }

  /** Comet leaves a write to Spark if a range, a stream or Python supplies any of its rows. */
  boolean scansInputAlone() {
    return query.contains("from input") && !query.contains("range(");
  }

  boolean infers() {
    return query.equals("select * from " + INFERRED);
  }

  boolean isStream() {
    return query.endsWith(STREAMED) || query.endsWith(MICRO_BATCH);
  }

  boolean parses() {
    return input.isText() || query.contains("from_json");
  }

  boolean repartitions() {
    return query.contains("repartition");
  }

  boolean changesTable() {
    return !before.isEmpty();
  }

  /** A shuffle gives rows, and so do {@code from_json} and Spark's own scan of text. */
  boolean passesBatchesThrough() {
    return !NEEDS_ROWS.matcher(query).find()
        && !changesTable()
        && input != Input.TINY_FILES
        && !input.isText()
        && input != Input.DOCUMENTS
        && !(isIceberg() && isSpread());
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

  boolean isSpread() {
    return layout != Layout.PLAIN;
  }

  /** Iceberg gathers a partition's rows by a shuffle. */
  boolean isSorted() {
    return (isSpread() && !isIceberg()) || query.contains("sort by");
  }

  boolean limitsFiles() {
    return options.containsKey(MAX_RECORDS);
  }
}
