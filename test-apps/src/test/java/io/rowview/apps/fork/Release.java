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

  @Override
  public String toString() {
    return spark + "_" + scala;
  }
}
