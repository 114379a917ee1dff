package io.rowview.advice.iceberg.v1_7;

import io.rowview.advice.iceberg.version.IcebergGeneration;
import io.rowview.advice.parquet.v1_13.Parquet113;
import io.rowview.advice.parquet.version.ParquetGeneration;

/** Iceberg 1.7. */
public class Iceberg17 implements IcebergGeneration {
  @Override
  public ParquetGeneration parquet() {
    return new Parquet113();
  }

  @Override
  public boolean tracksSizes(Object parquetWriter) {
    return false;
  }
}
