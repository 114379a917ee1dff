package io.rowview.advice.spark.write;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Stands for a file in Spark's data writer, while its rows go there by another way. */
final class RowlessWriter extends OutputWriter {
  private final String path;

  RowlessWriter(String path) {
    this.path = path;
  }

  @Override
  public void write(InternalRow row) {}

  @Override
  public void close() {}

  @Override
  public String path() {
    return path;
  }
}
