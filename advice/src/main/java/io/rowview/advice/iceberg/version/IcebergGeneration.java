package io.rowview.advice.iceberg.version;

import io.rowview.advice.parquet.version.ParquetGeneration;

/** The private parts of Iceberg that differ between its generations. */
public interface IcebergGeneration {
  String PARQUET_WRITER = "org.apache.iceberg.parquet.ParquetWriter";

  /** That of the parquet-java which it carries. */
  ParquetGeneration parquet();

  /** Whether this writer measures every row, for the size of its row group. */
  boolean tracksSizes(Object parquetWriter);
}
