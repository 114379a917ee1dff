package io.rowview.engine.format.avro;

/**
 * Ends the encoding of a row that Spark's own writer is to have. Most such rows make Spark fail, so
 * the error, and the choice between two errors, are Spark's.
 */
final class OddValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  OddValue() {
    super(null, null, false, false);
  }
}
