package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.memory.HeapClaim;
import io.rowview.engine.source.Sort;
import io.rowview.engine.spill.RecordStore;
import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.Scatter;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows of each key together, in linear time and in the order of Spark's sort. It holds
 * its memory until it is closed or the task ends.
 *
 * <p>Distinct keys cannot spill. Once they fill the budget, as they soon do where a text column has
 * been made a partition by mistake, the rows of further keys go to a {@link StockSorter}.
 */
public final class Grouper implements RowSink, AutoCloseable {
  private static final int BYTES_PER_RUN = 160;
  private static final int ROWS_PER_AUDIT = 4096;

  private final StructType schema;
  private final RecordStore store;
  private final KeyTable keys;
  private final StockSorter otherKeys;
  private final List<Run> runs = new ArrayList<>();
  private final @Nullable NullRotation rotation;

  private final @Nullable SegmentFormat format;
  private final @Nullable Scatter scatter;
  private final HeapClaim forKeys;
  private @Nullable UnsafeProjection toUnsafe;
  private int rowsSinceAudit;

  private Grouper(StructType schema, Sort sort, Budget budget, @Nullable SegmentFormat format) {
    TaskContext task = TaskContext.get();
    this.schema = schema;
    List<Expression> bound =
        sort.order().stream().map(key -> Expressions.bind(key.child(), sort.fields())).toList();
    // A radix sort's keys are short, and each has a file, of which stock too remembers something.
    this.keys = new KeyTable(bound, sort.usesRadix() ? Long.MAX_VALUE : budget.limit());
    this.otherKeys = new StockSorter(sort);
    this.store = new RecordStore(task);
    this.format = format;
    this.scatter = format == null ? null : new Scatter(format);
    this.forKeys = new HeapClaim(task.taskMemoryManager());
    this.rotation =
        sort.usesRadix() && bound.get(0).nullable() ? new NullRotation(store, schema) : null;
    TaskCompletionListener release = ended -> close();
    task.addTaskCompletionListener(release);
  }

  /** Takes only unsafe rows. */
  public static Grouper ofRows(StructType schema, Sort sort, Budget budget) {
    return new Grouper(schema, sort, budget, null);
  }

  /** Takes columns, and unsafe rows between them. */
  public static Grouper ofColumns(StructType schema, Sort sort, Budget budget) {
    Shape row = Shape.of(schema).orElseThrow();
    return new Grouper(schema, sort, budget, SegmentFormat.keepingDictionaries(row, budget));
  }

  @Override
  public void write(InternalRow row) {
    int id = keys.idOf(row);
    if (id == KeyTable.NO_ROOM) {
      otherKeys.add((UnsafeRow) row, keys.prefixOf(row), false);
      return;
    }
    run(id).append((UnsafeRow) row);
    if (rotation != null) {
      rotation.note(id);
    }
    count(1);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    Objects.requireNonNull(scatter, "a grouper of rows");
    int[] ids = scatter.ids(to - from);
    keys.idsOf(columns, from, to, ids);
    if (keys.isFull()) {
      writeAsRows(columns, from, to);
      return;
    }
    run(keys.size() - 1);
    for (int i = 0; rotation != null && i < to - from; i++) {
      rotation.note(ids[i]);
    }
    scatter.write(columns, from, to, runs);
    count(to - from);
  }

  /** Ends the input. */
  public GroupedOutput finish() {
    int[] order = keys.sorted();
    if (rotation != null && order.length > 1 && keys.startsWithNull(order[0])) {
      rotation.apply(runs, order[0]);
    }
    return new GroupedOutput(Arrays.stream(order).mapToObj(runs::get).toList(), otherKeys, schema);
  }

  public long peakBytes() {
    return store.peak() + forKeys.getUsed() + otherKeys.peakBytes();
  }

  @Override
  public void close() {
    otherKeys.close();
    store.close();
    forKeys.close();
  }

  private void writeAsRows(Column[] columns, int from, int to) {
    UnsafeProjection projection = toUnsafe == null ? UnsafeProjection.create(schema) : toUnsafe;
    toUnsafe = projection;
    RowView.rowByRow(row -> write(projection.apply(row))).write(columns, from, to);
  }

  private Run run(int id) {
    while (runs.size() <= id) {
      runs.add(new Run(store, schema.length(), format));
    }
    return runs.get(id);
  }

  private void count(int rows) {
    store.spillIfDue(rows);
    rowsSinceAudit += rows;
    if (rowsSinceAudit >= ROWS_PER_AUDIT) {
      audit();
    }
  }

  /** Keys cannot spill, but the task's other memory has to make room for them. */
  private void audit() {
    store.checkForKill();
    forKeys.growTo(keys.retainedBytes() + (long) runs.size() * BYTES_PER_RUN);
    rowsSinceAudit = 0;
  }
}
