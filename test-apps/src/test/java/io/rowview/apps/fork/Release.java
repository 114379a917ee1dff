package io.rowview.apps.fork;

/** A Spark release, as Maven names it. */
public record Release(String spark, String scala) {
  public static final Release SPARK_3_5_SCALA_2_12 = new Release("3.5.10", "2.12");
  public static final Release SPARK_3_5 = new Release("3.5.10", "2.13");
  public static final Release SPARK_4_0 = new Release("4.0.5", "2.13");
  public static final Release SPARK_4_1 = new Release("4.1.4", "2.13");
  public static final Release SPARK_4_2 = new Release("4.2.1", "2.13");
  public static final Release SPARK_4_3 = new Release("4.3.0", "2.13");

  /** The coordinates of a module, such as {@code sql} or {@code hive}. */
  public String module(String name) {
    return "org.apache.spark:spark-%s_%s:%s".formatted(name, scala, spark);
  }

  /** The coordinates of a Delta Lake that runs on it. */
  public String delta() {
    return switch (spark.substring(0, 3)) {
      case "3.5" -> "io.delta:delta-spark_" + scala + ":3.3.3";
      case "4.0" -> "io.delta:delta-spark_2.13:4.0.1";
      case "4.3" -> "io.delta:delta-spark_4.3_2.13:4.5.0";
      default -> "io.delta:delta-spark_" + spark.substring(0, 3) + "_2.13:4.4.1";
    };
  }

  /** The coordinates of an Iceberg that runs on it. Each Spark gets another generation. */
  public String iceberg() {
    return iceberg(
        switch (spark.substring(0, 3)) {
          case "3.5" -> "1.7.1";
          case "4.0" -> "1.11.0";
          default -> "1.12.0";
        });
  }

  public String iceberg(String version) {
    return "org.apache.iceberg:iceberg-spark-runtime-%s_%s:%s"
        .formatted(spark.substring(0, 3), scala, version);
  }

  @Override
  public String toString() {
    return spark + "_" + scala;
  }
}
