package io.rowview.bench.writes;

import io.rowview.apps.demo.Lineitem;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A table that stock Spark generates once. In its columns, {@code draw(k, n)} is a number below n
 * that depends only on the row and on k.
 */
public enum Input {
  LINEITEM(3_000_000, "*, date_format(l_shipdate, 'yyyy-MM') part"),
  EVENTS(
      2_000_000,
      """
      timestamp_millis(1735689600000 + id * 25 + draw(1, 25)) at, concat('u', draw(2, 250000)) account,
      md5(string(id)) request, element_at(array('get', 'get', 'put', 'list'), 1 + draw(3, 4)) action,
      concat('/api/', draw(4, 30), '/objects/', draw(5, 70)) route, draw(6, 1500) latency,
      if(draw(7, 4) = 0, draw(8, 90000) / 100d, null) charge, draw(9, 10) = 0 cached, draw(10, 16) part
      """),
  EVENTS_CSV(1_000_000, EVENTS.columns),
  EVENTS_GZIP(1_000_000, EVENTS.columns),
  EVENTS_JSON(1_000_000, EVENTS.columns),
  MESSAGES(1_000_000, "id, to_json(struct(" + EVENTS.columns + ")) message"),
  LINEITEM_CSV(1_000_000, LINEITEM.columns),
  /** In 40 files. */
  SMALL_FILES(2_000_000, LINEITEM.columns),
  NESTED(
      1_500_000,
      """
      id, struct(concat('c', draw(1, 6000)) name, draw(2, 80) age,
        if(draw(3, 9) = 0, null, draw(4, 9000) / 3d) rating) customer,
      if(draw(5, 25) = 0, null, transform(array_repeat(0, draw(6, 9)), (x, i) -> draw(10 + i, 900))) items,
      map('region', concat('r', draw(20, 8)), 'channel', concat('c', draw(21, 250)),
        'campaign', if(draw(22, 4) = 0, null, concat('k', draw(23, 50)))) labels, draw(24, 16) part
      """),
  NESTED_JSON(700_000, NESTED.columns),
  DEEP(
      800_000,
      """
      id, transform(sequence(0, draw(1, 3)), i -> if(draw(2 + i, 20) = 0, null, struct(
        concat('p', draw(10 + i, 2500)) product,
        map('stock', transform(sequence(0, draw(20 + i, 3)), j -> struct(
          if(draw(30 + 3 * i + j, 7) = 0, null, bigint(draw(40 + 3 * i + j, 400))) amount,
          concat('w', j) store))) details))) baskets, draw(50, 16) part
      """),
  WIDE(250_000, "id, " + columns(160, "draw(#, 5) != 0")),
  SPARSE(200_000, "id, " + columns(300, "draw(#, 20) = 0")),
  DOCUMENTS(
      600_000,
      """
      id, to_variant_object(struct(concat('a', draw(1, 7000)) account, draw(2, 90000) cents,
        struct(concat('t', draw(3, 300)) town, draw(4, 2) = 0 home) place)) document
      """),
  VECTORS(
      100_000, "id, transform(sequence(1, 256), i -> float(draw(i, 2000001) / 1e6 - 1)) vector"),
  TEXT(
      100_000,
      "id, array_join(transform(sequence(0, 100 + draw(0, 400)),"
          + " i -> conv(draw(1 + i, 5000) * 7919, 10, 36)), ' ') body"),
  DECIMALS(
      2_000_000,
      """
      cast(xxhash64(id, 1) / 1000003bd as decimal(38, 18)) rate,
      cast(xxhash64(id, 2) / 100bd as decimal(28, 2)) total, cast(draw(3, 5000) as decimal(20, 4)) fee
      """),
  DOUBLES(3_000_000, "randn(1) a, randn(2) b, rand(3) c, rand(4) d"),
  ORDERS(100_000, "id, concat('c', draw(1, 6000)) customer, draw(2, 90000) / 100d total"),
  /** In 1,000 files. */
  TINY_FILES(100_000, ORDERS.columns + ", draw(3, 2) part"),
  CUSTOMERS(500_000, "id, md5(string(id)) token, draw(2, 90000) / 100d total, draw(1, 5000) part"),
  TRIPS(
      1_200_000,
      """
      id, timestamp_seconds(1760000000 + id div 40) began, concat('cab-', draw(1, 13000)) cab, draw(2, 260) zone,
      round(draw(3, 4000) / 130d, 2) miles, cast(draw(4, 20000) / 100 as decimal(8, 2)) fare,
      if(draw(5, 3) = 0, null, float(draw(6, 900) / 70)) tip, substr(sha1(string(id)), 1, 20) receipt,
      element_at(array('card', 'cash', 'app'), 1 + draw(7, 3)) paid, draw(8, 12) part
      """),
  TRIPS_CSV(700_000, TRIPS.columns),
  VISITS(
      500_000,
      """
      id, concat('visitor ', draw(1, 90000)) visitor, struct(concat('os', draw(2, 9)) os, draw(3, 2400) width) device,
      transform(sequence(0, draw(4, 4)), i -> struct(concat('/p/', draw(10 + i, 8000)) page, draw(20 + i, 600) seconds)) views,
      draw(30, 5) part
      """),
  VISITS_JSON(400_000, VISITS.columns),
  PEOPLE(
      800_000,
      """
      id, concat(conv(draw(1, 40000) * 31, 10, 36), '.', id, '@example.org') mail, sha1(string(id)) secret,
      concat('town ', draw(2, 3000)) town, concat(draw(3, 200), ' road ', draw(4, 9000)) street,
      date_add(date'1940-01-01', draw(5, 25000)) born, cast(draw(6, 9000000) / 100 as decimal(12, 2)) balance,
      element_at(array('free', 'plus', 'team'), 1 + draw(7, 3)) plan, draw(8, 2) = 0 active, draw(9, 30) part
      """),
  /** Four rows to a key, far apart. */
  KEYS(40_000, "id, concat('c', draw(1, 6000)) customer, int(id * 7919 % ceil(ROWS / 4)) part");

  /** A folder within a table of text, with a Parquet file of its types and no rows. */
  static final String TYPES = "_types";

  private static final double LINEITEM_ROWS_PER_SCALE = 6_000_000;

  private final long rows;
  private final String columns;

  Input(long rows, String columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** Changes whenever the table would. */
  String recipe(double scale, int files) {
    return rows(scale) + " " + files + " " + (isText() ? format() + " " : "") + columns;
  }

  String format() {
    return switch (this) {
      case EVENTS_CSV, EVENTS_GZIP, LINEITEM_CSV, TRIPS_CSV -> "csv";
      case EVENTS_JSON, NESTED_JSON, VISITS_JSON -> "json";
      default -> "parquet";
    };
  }

  boolean isText() {
    return !format().equals("parquet");
  }

  public void generate(SparkSession spark, double scale, int files, String folder) {
    long rowsPerFile =
        switch (this) {
          case SMALL_FILES -> Math.max(1, rows(scale) / 40);
          case TINY_FILES -> 100;
          default -> 0;
        };
    Dataset<Row> table = select(spark, scale, files);
    DataFrameWriter<Row> writer = table.write().mode("overwrite");
    if (this == EVENTS_GZIP) {
      writer.option("compression", "gzip");
    }
    writer.option(Case.MAX_RECORDS, rowsPerFile).format(format()).save(folder);
    if (isText()) {
      table.limit(0).write().parquet(folder + "/" + TYPES);
    }
  }

  /** Text is read with its schema, as a job that runs every day would. */
  public Dataset<Row> read(SparkSession spark, String folder) {
    return isText()
        ? spark.read().schema(select(spark, 1, 1).schema()).format(format()).load(folder)
        : spark.read().parquet(folder);
  }

  Dataset<Row> infer(SparkSession spark, String folder) {
    return spark.read().option("inferSchema", true).format(format()).load(folder);
  }

  private Dataset<Row> select(SparkSession spark, double scale, int files) {
    Dataset<?> base =
        columns.equals(LINEITEM.columns)
            ? Lineitem.generate(spark, rows(scale) / LINEITEM_ROWS_PER_SCALE, files)
            : spark.range(0, rows(scale), 1, files);
    base.createOrReplaceTempView("base");
    String expanded =
        columns
            .replaceAll("draw\\(([^,]+), (\\d+)\\)", "int(pmod(xxhash64(id, $1), $2))")
            .replace("ROWS", Long.toString(rows(scale)));
    return spark.sql("select " + expanded + " from base");
  }

  private long rows(double scale) {
    return Math.max(1, Math.round(rows * scale));
  }

  private static String columns(int count, String present) {
    String[] values = {"draw(-#, 1000)", "draw(-#, 100000) / 8d", "concat('v', draw(-#, 50))"};
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> ("if(" + present + ", " + values[i % 3] + ", null) c#").replace("#", "" + i))
        .collect(Collectors.joining(", "));
  }
}
