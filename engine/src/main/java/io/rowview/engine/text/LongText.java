package io.rowview.engine.text;

/** The text of a value that a long holds. */
interface LongText {
  /**
   * Returns false, and leaves the text as it was, if only Spark's own code can render the value.
   */
  boolean tryPut(long value, Text out);
}
