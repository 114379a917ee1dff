package io.rowview.engine.parse;

import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** One record of text, which holds until its owner moves on. */
public abstract class TextRecord {
  protected byte[] bytes = {};
  protected int from;
  protected int to;

  /** The rows that Spark's own parser makes of it, in the job's mode. They may be reused. */
  public abstract Iterator<InternalRow> parseBySpark();

  /** False for a longer record than this, and once all the rest of a file is left to Spark. */
  protected boolean mayBeParsed(int longest) {
    return from <= to && to - from <= longest;
  }
}
