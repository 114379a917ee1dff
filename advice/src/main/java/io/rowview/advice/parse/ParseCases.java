package io.rowview.advice.parse;

import static io.rowview.matrix.Patch.PARSE;
import static io.rowview.matrix.Patch.VIEWS;

import io.rowview.catalog.CertifyCase;
import java.util.List;

/**
 * The loads that {@code certify} compares. The cases without a run only write the others' input.
 */
final class ParseCases {
  private static final String ALL = "select * from source";
  private static final String FLAT_TYPES =
      "id long, bool boolean, i8 byte, i32 int, f32 float, f64 double, few string, day date,"
          + " ts timestamp, ntz timestamp_ntz, d9 decimal(9, 1), d38 decimal(38, 9), awkward string";
  private static final String FLAT =
      """
      select id, bool, i8, i32, f32, f64, few, day, ts, ntz, d9, d38,
        substr(' a,"b\\\\ \\t\\\\"😀', int(id % 13)) awkward, part from flat where id < 1500""";
  private static final String NESTED_TYPES =
      "id long, struct struct<a: int, inner: struct<s: string>>, array array<string>,"
          + " arrays array<array<string>>, map map<string, array<double>>";

  /** Every tenth line is cut short. */
  private static final String CSV_LINES =
      cutting("to_csv(struct(*))", FLAT.replace(", part from", " from"));

  private static final String JSON_LINES =
      cutting("to_json(struct(*))", "select * from nested where id < 1500");

  private ParseCases() {}

  static List<CertifyCase> all() {
    String pattern = ", timestampFormat \"yyyy-MM-dd'T'HH:mm:ss.SSSXXX\"";
    return List.of(
        input("csv", "csv", FLAT).option("header", true).partitionBy("part"),
        input("odd-csv", "text", CSV_LINES),
        input("json", "json", FLAT),
        input("odd-json", "text", JSON_LINES),
        input("lines-csv", "csv", "select id, concat(few, '\\n\"', id) s from flat")
            .option("escape", "\"")
            .option("lineSep", "\r\n"),
        load("csv", ALL, view("csv", FLAT_TYPES, ", header true"))
            .runWith(PARSE)
            .runWith(PARSE, VIEWS)
            .andVerified(),
        load("odd-csv", ALL, view("odd-csv", FLAT_TYPES + ", _corrupt_record string", ""))
            .runWith(PARSE, VIEWS),
        load(
                "pruned-csv",
                "select awkward, ts from source where i8 > 0",
                view("odd-csv", FLAT_TYPES, pattern))
            .runWith(PARSE),
        load(
                "multi-line-csv",
                ALL,
                view("lines-csv", "id long, s string", ", multiLine true, escape '\"'"))
            .runWith(PARSE)
            .andVerified(),
        new CertifyCase(
                "loaded-with-metadata",
                "parquet",
                "select *, _metadata.file_size from json.`" + pathOf("json") + "`")
            .runWith(PARSE, VIEWS),
        load("json", ALL + " where i8 > 0", view("json", FLAT_TYPES, ""))
            .runWith(PARSE)
            .runWith(PARSE, VIEWS),
        load("odd-json", ALL, view("odd-json", NESTED_TYPES, ""))
            .runWith(PARSE, VIEWS)
            .andVerified(),
        load("inferred-csv", ALL, view("csv", "", ", header true, inferSchema true"))
            .runWith(PARSE)
            .andVerified(),
        load("inferred-json", ALL, view("odd-json", "", "")).runWith(PARSE).andVerified(),
        load(
                "by-expressions",
                String.format(
                    "select from_csv(value, '%s') c, from_json(value, '%s') j from source",
                    FLAT_TYPES, NESTED_TYPES),
                "using text options (path '" + pathOf("odd-*") + "')")
            .runWith(PARSE)
            .andVerified());
  }

  private static String cutting(String line, String rows) {
    return String.format("select left(%s, if(id %% 10 = 3, 30, 1000)) from (%s)", line, rows);
  }

  private static CertifyCase input(String name, String format, String query) {
    return new CertifyCase(name + "-to-load", format, query);
  }

  private static CertifyCase load(String name, String query, String view) {
    return new CertifyCase("loaded-" + name, "parquet", query).reading(view);
  }

  /** An input's name ends in its format. Without types they are inferred. */
  private static String view(String input, String types, String options) {
    return String.format(
        "%s using %s options (path '%s'%s)",
        types.isEmpty() ? "" : "(" + types + ")",
        input.replaceFirst(".*-", ""),
        pathOf(input),
        options);
  }

  private static String pathOf(String input) {
    return CertifyCase.CATALOG + "/" + input + "-to-load/stock";
  }
}
