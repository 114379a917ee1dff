package io.rowview.advice.parquet;

import io.rowview.advice.spark.FormatAdvice;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.catalog.CertifyCase;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.engine.format.Format;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.List;

/** The {@code parquet} patch, and Parquet as a format for the others. */
public final class ParquetAdvice implements FormatAdvice {
  @Override
  public List<Library> companions() {
    return List.of(Library.PARQUET);
  }

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(ParquetGate.class, ColumnSettings.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(
        SparkAdvice.hookOfEncoder(
            SparkAdvice.DATASOURCES + "parquet.ParquetOutputWriter", Patch.PARQUET),
        new Hook(
            "org.apache.parquet.hadoop.ColumnConfigParser",
            "parseConfig",
            ColumnSettingsAdvice.class,
            Patch.PARQUET));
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
