package io.rowview.engine.verify;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** Checks that a data writer is given the rows that Spark's own code has built, in their order. */
final class InputCheck {

  private final Shape row;
  private final FileDigest expected;
  private final FileDigest given;
  private final TaskMetrics metrics = TaskContext.get().taskMetrics();
  private final long spilledBefore = metrics.memoryBytesSpilled();
  private boolean anyOrder;

  InputCheck(Shape row) {
    this.row = row;
    this.expected = new FileDigest("", row);
    this.given = new FileDigest("", row);
  }

  void expect(InternalRow built) {
    expected.write(built);
  }

  void expectAll(Iterator<InternalRow> built) {
    while (built.hasNext()) {
      expect(built.next());
    }
    // Once Spark's sort has spilled, its order of ties depends on free memory.
    anyOrder = metrics.memoryBytesSpilled() > spilledBefore;
  }

  /** What must see all that the data writer is given. */
  RowSink watcher() {
    return given;
  }

  /** Throws a {@link Mismatch}. */
  void compare() {
    if (expected.rows != given.rows) {
      throw Mismatch.ofInput("it has " + given.rows + " rows, not " + expected.rows);
    }
    String[] names = ((StructType) row.type()).fieldNames();
    long[] wanted = anyOrder ? expected.inAnyOrder : expected.inOrder;
    int column = Arrays.mismatch(wanted, anyOrder ? given.inAnyOrder : given.inOrder);
    if (column == names.length) {
      throw Mismatch.ofInput("its columns are joined into other rows");
    }
    if (column >= 0) {
      throw Mismatch.ofInput("column " + names[column] + " has other values, or another order");
    }
  }
}
