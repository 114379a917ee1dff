package io.rowview.engine.format.text;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A text file that Spark has opened. It takes rendered rows, and rows for Spark's own writer, in
 * any mix.
 */
public interface TextFile {
  /** Whether Spark's own writer must have the next row. */
  boolean needsRow();

  void write(InternalRow row);

  /** The text of some rows, from its start. */
  void write(byte[] text, int[] rowEnds, int rows) throws IOException;

  void close() throws IOException;
}
