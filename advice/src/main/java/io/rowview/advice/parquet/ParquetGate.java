package io.rowview.advice.parquet;

/** What parquet-java's patched code calls. */
public interface ParquetGate {
  /** Whether parquet-java would search this configuration in vain for settings of columns. */
  boolean lacksColumnSettings(Object configuration);
}
