package io.rowview.engine.verify;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** Checks that a data writer is given the rows that Spark's own code has built, in their order. */
public final class InputCheck {
  private static final String SUBJECT = "the task's input";

  private final Shape row;
  private final FileDigest expected;
  private final FileDigest given;

  public InputCheck(Shape row) {
    this.row = row;
    this.expected = new FileDigest(SUBJECT, row);
    this.given = new FileDigest(SUBJECT, row);
  }

  public void expect(InternalRow built) {
    expected.write(built);
  }

  /** What must see all that the data writer is given. */
  public RowSink watcher() {
    return given;
  }

  /** Throws a {@link Mismatch}. */
  public void compare() {
    if (expected.rows != given.rows) {
      throw Mismatch.of(SUBJECT, "it has " + given.rows + " rows, not " + expected.rows);
    }
    String[] names = ((StructType) row.type()).fieldNames();
    for (int i = 0; i < names.length; i++) {
      if (expected.inOrder[i] != given.inOrder[i]) {
        throw Mismatch.of(SUBJECT, "column " + names[i] + " has other values, or another order");
      }
    }
  }
}
