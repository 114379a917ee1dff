package io.rowview.engine.shuffle;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Spark's writer of one map task's output, beneath its serializer. */
public interface MapOutput {
  /** Whether it is quicker with several rows of a partition at once, and may be given those. */
  boolean takesChunks();

  /** Takes rows, each behind its size. They must be {@linkplain #count counted} too. */
  void append(int partition, byte[] bytes, int from, int length, int rows);

  /** Adds to the metrics and checksums that Spark keeps of the rows themselves. */
  void count(RowBlock rows, int[] partitions);

  /** Takes and counts a row that is too large for a block. */
  void write(int partition, UnsafeRow large);

  /** Comes after the last row. Spark then commits. */
  void finish();
}
