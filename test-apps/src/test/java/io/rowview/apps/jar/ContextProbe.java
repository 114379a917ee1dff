package io.rowview.apps.jar;

import org.apache.spark.SparkContext;

/** Starts Spark, and with it its plugins. */
public final class ContextProbe {
  private ContextProbe() {}

  public static void main(String[] arguments) {
    new SparkContext().stop();
  }
}
