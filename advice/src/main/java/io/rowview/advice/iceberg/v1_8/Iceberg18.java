package io.rowview.advice.iceberg.v1_8;

import io.rowview.advice.iceberg.v1_7.Iceberg17;
import io.rowview.advice.parquet.v1_14.Parquet114;
import io.rowview.advice.parquet.version.ParquetGeneration;

/** Iceberg 1.8 to 1.11. */
public class Iceberg18 extends Iceberg17 {
  @Override
  public ParquetGeneration parquet() {
    return new Parquet114();
  }
}
