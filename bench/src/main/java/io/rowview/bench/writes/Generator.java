package io.rowview.bench.writes;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Writes the inputs that a plan lacks, in a JVM whose profile no measurement will inherit. */
public final class Generator {
  private Generator() {}

  public static void main(String[] arguments) throws IOException {
    Plan plan = Json.MAPPER.readValue(new File(arguments[0]), Plan.class);
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      spark.conf().set("spark.sql.variant.writeShredding.enabled", false);
      for (Trial trial : plan.trials()) {
        if (!hasInput(trial)) {
          System.out.println("generating the input of " + trial.label());
          trial.write().input().generate(spark, trial.scale(), plan.slots(), trial.input());
        }
      }
    }
    System.out.println(Measurer.ANSWER);
  }

  static boolean hasInput(Trial trial) {
    return Files.exists(Path.of(trial.input(), "_SUCCESS"));
  }
}
