package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.Entries;
import org.apache.parquet.io.InvalidRecordException;

/** What stock does with a null at some place in a schema, including one that forbids it. */
enum NullRule {
  /** Writes no value. In a required field that makes an unreadable page, as it does in stock. */
  OMIT,

  /** A required field under {@code parquet.validation}. */
  INVALID,

  /** Spark never asks whether a map's key or a two-level list's element is null. */
  UNASKED,

  /** Iceberg hands the null of a required field to a writer that cannot take one. */
  DEREFERENCED;

  /** Returns whether nulls are to be left out, or throws stock's error. */
  boolean heeds(Column column, Entries entries) {
    if (rejectsNullIn(column) && entries.meetsNull(column)) {
      throw error(column);
    }
    return this == OMIT;
  }

  /** As {@link #heeds}, for one position. Returns whether there is a value to write. */
  boolean admits(Column column, int position) {
    if (rejectsNullIn(column) && column.isNull(position)) {
      throw error(column);
    }
    return !column.isNull(position);
  }

  private boolean rejectsNullIn(Column column) {
    return this == INVALID
        || this == DEREFERENCED
        || (this == UNASKED && !column.shape.isPrimitive());
  }

  private RuntimeException error(Column column) {
    String message = "a null where the schema allows none: " + column.shape.type().simpleString();
    return this == INVALID
        ? new InvalidRecordException(message)
        : new NullPointerException(message);
  }
}
