package io.rowview.parquet;

import io.rowview.column.Column;
import io.rowview.parquet.levels.Entries;
import org.apache.parquet.io.InvalidRecordException;

/** What stock does with a null at some place in a schema, including one that forbids it. */
enum NullRule {
  /** Writes no value. In a required field that makes an unreadable page, as it does in stock. */
  OMIT,

  /** A required field under {@code parquet.validation}. */
  INVALID,

  /** Spark never asks whether a map's key or a two-level list's element is null. */
  UNASKED;

  /** Returns whether nulls are to be left out, or throws stock's error. */
  boolean heeds(Column column, Entries entries) {
    if (this == OMIT) {
      return true;
    }
    if (this == UNASKED && column.shape.isPrimitive()) {
      return false;
    }
    if (!entries.meetsNull(column)) {
      return false;
    }
    String message = "a null where the schema allows none: " + column.shape.type().simpleString();
    throw this == INVALID ? new InvalidRecordException(message) : new NullPointerException(message);
  }
}
