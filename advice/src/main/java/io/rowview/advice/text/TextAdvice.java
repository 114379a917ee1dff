package io.rowview.advice.text;

import static io.rowview.matrix.Patch.CSV;
import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.JSON;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import io.rowview.advice.spark.CertifyInputs;
import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.runtime.Installation;
import java.util.List;

/** The {@code csv} and {@code json} patches. XML and plain text get views, but have no encoder. */
public final class TextAdvice implements FormatAdvice {
  /** Spark 3.5 writes no binary as CSV. Those of this table are mostly invalid as strings. */
  private static final String FLAT =
      """
      select id, bool, i8, i32, i64, f32, f64, few, many, day, ts, ntz, d9, d18, d38, drift, nothing,
        concat(' ', string(bin), ' ') odd, substr(' a,"b\\\\\\n', int(id % 9)) awkward from flat""";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(TextGate.class, TextStreams.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            SparkAdvice.DATASOURCES + "CodecStreams$",
            "createOutputStream",
            TextStreamAdvice.class,
            VIEWS,
            GROUP,
            WRITERS,
            CSV,
            JSON),
        SparkAdvice.hookOfEncoder(SparkAdvice.DATASOURCES + TextFormat.CSV_WRITER, CSV),
        SparkAdvice.hookOfEncoder(SparkAdvice.DATASOURCES + TextFormat.JSON_WRITER, JSON));
  }

  @Override
  public List<Format> formats(Installation installation) {
    return TextFormat.all(installation);
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return List.of(
        new CertifyCase(
                "json-partitioned-after-shuffle",
                "json",
                CertifyInputs.NARROW + " distribute by part")
            .partitionBy("label")
            .runWith(GROUP)
            .runWith(VIEWS, GROUP)
            .andVerified(),
        new CertifyCase("csv-flat-types", "csv", FLAT)
            .option("header", true)
            .runWith(VIEWS, CSV)
            .andVerified(),
        new CertifyCase("csv-in-blocks", "csv", FLAT)
            .option("sep", "-")
            .option("escape", "\"")
            .option("lineSep", "\r\n")
            .option("nullValue", "NULL")
            .option("timestampFormat", "d MMM yyyy h:mm a Z")
            .option("compression", "lz4")
            .runWith(CSV),
        new CertifyCase("json-flat-types", "json", FLAT)
            .option("compression", "lz4")
            .runWith(VIEWS, JSON),
        new CertifyCase("json-nested-types", "json", CertifyInputs.ALL_NESTED)
            .option("ignoreNullFields", false)
            .runWith(JSON)
            .andVerified(),
        // By its class, since Spark 3.5 may have another library's format under the short name.
        new CertifyCase(
                "xml-nested-types",
                SparkAdvice.DATASOURCES + "xml.XmlFileFormat",
                "select id _id, struct, array, arrays, map from nested")
            .option("rowTag", "row")
            .optional()
            .runWith(VIEWS));
  }
}
