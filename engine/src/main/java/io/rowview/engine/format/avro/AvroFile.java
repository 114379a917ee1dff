package io.rowview.engine.format.avro;

import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/** An open Avro file, whose own writer gathers records into blocks and compresses those. */
public interface AvroFile {
  /** The block ends with the first record that brings this many more bytes into it. */
  int roomInBlock();

  /** Adds whole records, of which only the last may fill the block. */
  void append(byte[] records, int length, int count) throws IOException;

  /** Has Spark's own code write the row. */
  void write(InternalRow row);

  void close() throws IOException, InterruptedException;
}
