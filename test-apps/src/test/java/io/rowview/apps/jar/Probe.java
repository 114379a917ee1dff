package io.rowview.apps.jar;

/** Loads the classes that an executor would, without the seconds that starting Spark takes. */
final class Probe {
  private static final String WRITER =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter";

  private Probe() {}

  public static void main(String[] arguments) {
    try {
      Class.forName("org.apache.spark.SparkEnv", false, Probe.class.getClassLoader());
      // Listing its members links the class, so the JVM verifies the woven code.
      Class<?> writer = Class.forName(WRITER, false, Probe.class.getClassLoader());
      System.out.println("Spark loaded: " + writer.getDeclaredMethods().length + " methods");
    } catch (ClassNotFoundException absent) {
      System.out.println("no Spark");
    }
  }
}
