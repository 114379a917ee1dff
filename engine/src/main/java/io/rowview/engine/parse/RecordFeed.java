package io.rowview.engine.parse;

/** The records of one file, one after another. */
public abstract class RecordFeed extends TextRecord {
  /** Moves to the next record, and returns whether there is one. */
  public abstract boolean advance();
}
