package io.rowview.engine.format.orc.tree;

import java.io.OutputStream;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.DynamicIntArray;
import org.apache.orc.impl.IntegerWriter;

/** The parts and the state of ORC's writer of a string column. */
public interface StringParts {
  Dictionary dictionary();

  boolean usesDictionary();

  /** Whether ORC has decided for good on {@link #usesDictionary}. */
  boolean hasWeighedDictionary();

  /** The stream of values, without a dictionary. */
  OutputStream text();

  IntegerWriter lengths();

  /** Sets the sum of lengths in the statistics of the current entry of the row index. */
  void setTotalLength(long bytes);

  /** The stripe's dictionary ids so far. */
  DynamicIntArray ids();

  /** The arrays that hold {@link #ids}, until that grows. */
  int[][] idChunks();

  int idsPerChunk();

  IntegerWriter idOutput();

  /** The entries of the row index that still lack their positions among the ids. */
  List<?> savedEntries();

  /** For each saved entry, as a {@code Long}, how many ids come before it. */
  List<?> entryStarts();

  OrcProto.RowIndex.Builder rowIndex();
}
