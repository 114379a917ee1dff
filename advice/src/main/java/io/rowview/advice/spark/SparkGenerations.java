package io.rowview.advice.spark;

import io.rowview.advice.spark.v3_5.Spark35;
import io.rowview.advice.spark.v4_0.Spark40;
import io.rowview.advice.spark.v4_1.Spark41;
import io.rowview.advice.spark.v4_3.Spark43;
import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.matrix.Library;
import io.rowview.runtime.Installation;

/** The adapter for each generation of Spark that the matrix names. */
public final class SparkGenerations {
  private SparkGenerations() {}

  /** The matrix must have admitted some patch on this Spark. */
  public static SparkGeneration of(Installation installation) {
    String generation = installation.generation(Library.SPARK).orElseThrow();
    return switch (generation) {
      case "v3_5" -> new Spark35();
      case "v4_0" -> new Spark40();
      case "v4_1" -> new Spark41();
      case "v4_3" -> new Spark43();
      default -> throw new IllegalArgumentException("Spark has no generation " + generation);
    };
  }
}
