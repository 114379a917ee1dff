package io.rowview.apps.harness;

/** Files of CSV or JSON for a test to load. */
public final class TextInput {
  /** More than a stage needs to be rewritten. */
  public static final String ORDERS =
      """
      select id, int(id % 4) k, concat('Zoë, "', id % 90) name, if(id % 7 = 0, null, id / 8) amount,
        cast(id / 3 as decimal(12, 2)) total, date_from_unix_date(int(id)) day,
        timestamp_millis(id * 999999999) instant, id % 3 = 0 paid from range(0, 9000, 1, 1)""";

  private TextInput() {}

  /** Has stock Spark write a query's rows, and returns their folder. */
  public static String write(Spark spark, Write write) throws Exception {
    return spark.runStock(write).assertSucceeded().folder().toString();
  }

  /** Makes the orders a view over files of this format. */
  public static String ordersIn(Spark spark, String format) throws Exception {
    String folder = write(spark, Write.of("orders", ORDERS).format(format));
    String view = "orders_" + format;
    spark
        .session()
        .read()
        .schema(spark.sql(ORDERS).schema())
        .format(format)
        .load(folder)
        .createOrReplaceTempView(view);
    return view;
  }
}
