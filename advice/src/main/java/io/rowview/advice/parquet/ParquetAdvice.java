package io.rowview.advice.parquet;

import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.ArrayList;
import java.util.List;

/** The {@code parquet} patch, and Parquet as a format for the others. */
public final class ParquetAdvice implements FormatAdvice {
  @Override
  public List<Hook> hooks() {
    List<Hook> hooks =
        new ArrayList<>(
            SparkAdvice.hooksOfEncoder(
                SparkAdvice.DATASOURCES + "parquet.ParquetOutputWriter", Patch.PARQUET));
    hooks.add(
        new Hook(
            "org.apache.parquet.hadoop.ColumnConfigParser",
            "parseConfig",
            ColumnSettingsAdvice.class,
            Patch.PARQUET));
    return hooks;
  }

  @Override
  public List<Format> formats(Installation installation) {
    return installation.isAbsent(Patch.PARQUET)
        ? List.of()
        : List.of(new ParquetFormat(installation));
  }

  @Override
  public List<CertifyCase> certifyCases() {
    return ParquetCases.all();
  }
}
