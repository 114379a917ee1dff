package io.rowview.engine.group;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/** The rows of runs, one after another, in one reused row as Spark's sorter gives them. */
public final class RunRows extends AbstractIterator<InternalRow> {
  private final java.util.Iterator<Run> runs;
  private final StructType schema;
  private final UnsafeRow row;
  private @Nullable RecordReader reader;
  private long leftInRun;

  public RunRows(List<Run> runs, StructType schema) {
    this.schema = schema;
    this.runs = runs.iterator();
    this.row = new UnsafeRow(schema.length());
  }

  @Override
  public boolean hasNext() {
    return leftInRun > 0 || runs.hasNext();
  }

  @Override
  public InternalRow next() {
    if (reader == null || leftInRun == 0) {
      Run run = runs.next().asUnsafeRows(schema);
      reader = run.open();
      leftInRun = run.rows();
    }
    reader.next();
    if (--leftInRun == 0) {
      reader.close();
    }
    return reader.point(row, 0);
  }
}
