package io.rowview.advice.spark;

import org.apache.spark.sql.execution.datasources.OutputWriterFactory;

/** Spark makes each format's writers with an anonymous class. */
public final class OwnFactory {
  private OwnFactory() {}

  /** The owner is named from beneath Spark's package of data sources. */
  public static boolean isDeclaredIn(String owner, OutputWriterFactory factory) {
    return factory.getClass().getName().startsWith(SparkAdvice.DATASOURCES + owner + "$$anon$");
  }
}
