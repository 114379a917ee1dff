package io.rowview.advice.avro;

import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.List;

/** The {@code avro} patch, and Avro as a format for the others. */
public final class AvroAdvice implements FormatAdvice {
  /**
   * Spark 3.5 has these classes in spark-avro, which often comes with a job; Spark 4 in spark-sql.
   */
  static final String PACKAGE = "org.apache.spark.sql.avro.";

  private static final Library SPARK_AVRO =
      new Library(
              "spark-avro",
              "spark-avro",
              PACKAGE + "AvroOutputWriter",
              Library.MANIFEST,
              Patch.AVRO)
          .from("0", "v3_5");
  private static final Library AVRO =
      new Library("avro", "Avro", "org.apache.avro.file.DataFileWriter", "org.apache.avro/avro")
          .from("0", "v1_11");

  @Override
  public Library library() {
    return SPARK_AVRO;
  }

  @Override
  public List<Library> companions() {
    return List.of(AVRO);
  }

  @Override
  public List<String> linkedPackages() {
    return List.of("io.rowview.engine.format.avro");
  }

  @Override
  public List<Hook> hooks() {
    return List.of(SparkAdvice.hookOfEncoder(PACKAGE + "AvroOutputWriter", Patch.AVRO));
  }

  @Override
  public List<Format> formats(Installation installation) {
    return List.of(new AvroFormat());
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return AvroCases.all();
  }
}
