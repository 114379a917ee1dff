package io.rowview.engine.verify;

import io.rowview.engine.column.Shape;
import io.rowview.engine.view.ValueHash;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * Compares a view of a row's data columns with the row that Spark's own projection makes of them.
 */
public final class ViewCheck {
  private ViewCheck() {}

  /** Throws a {@link Mismatch}. */
  public static void compare(String path, Shape data, InternalRow view, InternalRow stock) {
    for (int i = 0; i < data.children().size(); i++) {
      if (ValueHash.of(data.child(i), view, i) != ValueHash.of(data.child(i), stock, i)) {
        throw Mismatch.of(
            path, "column " + ((StructType) data.type()).fieldNames()[i] + " has other values");
      }
    }
  }
}
