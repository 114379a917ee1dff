package io.rowview.group;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.column.Shape;
import io.rowview.pack.SegmentFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows of each key together, in linear time and in the order of Spark's sort. It takes
 * either unsafe rows or columns, and holds its memory until it is closed or the task ends.
 */
public final class Grouper implements ColumnSink, AutoCloseable {
  private static final int BYTES_PER_RUN = 160;
  private static final int ROWS_PER_AUDIT = 4096;

  private final StructType schema;
  private final ChainStore store;
  private final KeyTable keys;
  private final List<Run> runs = new ArrayList<>();
  private final @Nullable NullRotation rotation;

  /** Spark's setting, which its own sort obeys too. */
  private final long rowsPerSpill =
      SparkEnv.get()
          .conf()
          .getLong("spark.shuffle.spill.numElementsForceSpillThreshold", Long.MAX_VALUE);

  private @Nullable SegmentFormat format;
  private @Nullable Scatter scatter;
  private long rowsSinceSpill;
  private int rowsSinceAudit;
  private long accounted;
  private boolean madeRows;

  public Grouper(StructType schema, SortKeys sortKeys) {
    TaskContext task = TaskContext.get();
    this.schema = schema;
    this.keys = new KeyTable(sortKeys.bound());
    this.store = new ChainStore(task);
    this.rotation = sortKeys.rotatesOnNull() ? new NullRotation(store, schema) : null;
    TaskCompletionListener release = ended -> close();
    task.addTaskCompletionListener(release);
  }

  public void add(UnsafeRow row) {
    int id = keys.idOf(row);
    run(id).append(row);
    if (rotation != null) {
      rotation.note(id);
    }
    count(1);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    if (scatter == null) {
      format = SegmentFormat.keepingDictionaries(Shape.of(schema).orElseThrow());
      scatter = new Scatter(format, store);
    }
    int[] ids = scatter.ids(to - from);
    keys.idsOf(columns, from, to, ids);
    run(keys.size() - 1);
    for (int i = 0; rotation != null && i < to - from; i++) {
      rotation.note(ids[i]);
    }
    scatter.write(columns, from, to, runs);
    count(to - from);
  }

  /** The runs, in the order of their keys. */
  public List<Run> finish() {
    int[] order = keys.sorted();
    if (rotation != null && order.length > 1 && keys.startsWithNull(order[0])) {
      madeRows = rotation.apply(runs, order[0]);
    }
    return Arrays.stream(order).mapToObj(runs::get).toList();
  }

  /** Whether some runs were turned into unsafe rows, to be put in order. */
  public boolean madeRows() {
    return madeRows;
  }

  public long peakBytes() {
    return store.peak();
  }

  @Override
  public void close() {
    store.close();
  }

  private Run run(int id) {
    while (runs.size() <= id) {
      runs.add(new Run(store, schema.length(), format));
    }
    return runs.get(id);
  }

  private void count(int rows) {
    rowsSinceAudit += rows;
    if (rowsSinceAudit >= Math.min(ROWS_PER_AUDIT, rowsPerSpill)) {
      audit();
    }
  }

  /** Keys and dictionaries cannot spill, but the task's other memory has to make room for them. */
  private void audit() {
    store.checkForKill();
    long held =
        keys.retainedBytes()
            + (long) runs.size() * BYTES_PER_RUN
            + (format == null ? 0 : format.retainedBytes());
    if (held > accounted) {
      store.account(held - accounted);
      accounted = held;
    }
    rowsSinceSpill += rowsSinceAudit;
    rowsSinceAudit = 0;
    if (rowsSinceSpill >= rowsPerSpill) {
      rowsSinceSpill = 0;
      store.spillAll();
    }
  }
}
