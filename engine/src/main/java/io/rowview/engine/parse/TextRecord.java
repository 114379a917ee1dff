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

  /** Also false once all the rest of a file is left to Spark. */
  protected boolean isNoLongerThan(int length) {
    return from <= to && to - from <= length;
  }
}
