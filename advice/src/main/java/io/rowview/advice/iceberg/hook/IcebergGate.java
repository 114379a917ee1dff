package io.rowview.advice.iceberg.hook;

/** What Iceberg's patched code calls. Each copy of the library has its own. */
public interface IcebergGate {
  /** Spark has asked one of Iceberg's factories for the task's data writer, on whatever build. */
  void taskBegun(Object factory);

  /** The factory of appends and overwrites has made that writer, which has had no row yet. */
  void dataWriterMade(Object factory, Object dataWriter);

  /** A rolling writer has made the writer of its next data file. */
  void fileOpened(Object rollingWriter, Object file, Object fileWriter);

  /** A reader of a Parquet file, of rows or of batches, has made its iterator. */
  void readingBegun(Object file, Object iterator);

  /** The task has closed its files, and lists them in this message, on whatever build. */
  void taskCommitted(Object message);
}
