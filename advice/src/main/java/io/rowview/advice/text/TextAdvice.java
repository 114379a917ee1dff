package io.rowview.advice.text;

import static io.rowview.matrix.Patch.GROUP;
import static io.rowview.matrix.Patch.VIEWS;
import static io.rowview.matrix.Patch.WRITERS;

import io.rowview.advice.spark.CertifyInputs;
import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.runtime.Installation;
import java.util.List;

/** JSON, XML, CSV and plain text, which get views but have no encoder. */
public final class TextAdvice implements FormatAdvice {
  @Override
  public List<Hook> hooks() {
    return List.of(
        new Hook(
            SparkAdvice.DATASOURCES + "CodecStreams$",
            "createOutputStream",
            TextStreamAdvice.class,
            VIEWS,
            GROUP,
            WRITERS));
  }

  @Override
  public List<Format> formats(Installation installation) {
    return TextFormat.all();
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
            .andVerified());
  }
}
