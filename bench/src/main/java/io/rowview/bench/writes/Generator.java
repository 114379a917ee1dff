package io.rowview.bench.writes;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Writes the inputs that an assignment lacks, in a JVM whose profile no measurement will inherit.
 */
public final class Generator {
  private Generator() {}

  public static void main(String[] arguments) throws IOException {
    Assignment assignment = Json.MAPPER.readValue(new File(arguments[0]), Assignment.class);
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      spark.conf().set("spark.sql.variant.writeShredding.enabled", false);
      for (Workload workload : assignment.workloads()) {
        if (!hasInput(workload)) {
          System.out.println("generating the input of " + workload.label());
          workload
              .write()
              .input()
              .generate(spark, workload.scale(), assignment.slots(), workload.input());
        }
      }
    }
    System.out.println(Measurer.ANSWER);
  }

  static boolean hasInput(Workload workload) {
    return Files.exists(Path.of(workload.input(), "_SUCCESS"));
  }
}
