package io.rowview.engine.write.input;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.sort.GroupedRows;
import io.rowview.engine.sort.SortKeys;
import io.rowview.engine.sort.SortedRows;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;

/**
 * Replaces the sort that feeds a write: by grouping where that is enough, and else by a sort in
 * columns.
 */
public final class SortReplacer {
  private final Write write;
  private final Task task;

  /** Present if the sort's rows go straight to Spark's data writer. */
  private final Optional<WriteJob> job;

  private final Optional<Refusal> refusalOfJob;
  private final boolean takesColumns;
  private boolean replaced;

  SortReplacer(
      Write write, Optional<WriteJob> job, Optional<Refusal> refusalOfJob, boolean takesColumns) {
    this.write = write;
    this.task = write.task();
    this.job = job;
    this.refusalOfJob = refusalOfJob;
    this.takesColumns = takesColumns;
  }

  /** For a consumer that takes columns, and needs them in the sort's exact order. */
  public static SortReplacer keepingOrder(Write write) {
    return new SortReplacer(write, Optional.empty(), Optional.empty(), true);
  }

  /** These rows, or their stand-in if they are those of a sort that has not begun. */
  public Source orStandIn(Source rows) {
    boolean keyed = job.filter(known -> !known.fileKeys().isEmpty()).isPresent();
    if (replaced || !task.allows(Patch.GROUP) || !(keyed || takesColumns)) {
      return rows;
    }
    Optional<SortInput> input = rows.topSort();
    if (input.isEmpty() && keyed) {
      task.declined(
          Patch.GROUP, Reason.NO_WRITE_SORT, "no sort of Spark's feeds the writer directly");
    }
    return input.filter(found -> mayReplace(found.sort())).map(this::replace).orElse(rows);
  }

  /** The task must allow {@code group}. A refusal is noted in it. */
  public boolean mayReplace(Sort sort) {

    Optional<Refusal> refusal = refusalOfGroups(sort);
    if (refusal.isPresent() && takesColumns) {
      List<Expression> fileKeys =
          job.stream()
              .flatMap(
                  known ->
                      known.fileKeys().stream()
                          .map(key -> Expressions.bindNullable(key, known.columns())))
              .toList();
      refusal =
          SortKeys.refusalOfOrder(sort, fileKeys)
              .or(() -> SortKeys.refusalOfCalls(sort, task.policy()::knowsIcebergOf));
    }
    return task.accepts(Patch.GROUP, refusal)
        && (sort.order().stream().noneMatch(key -> key.dataType() instanceof DecimalType)
            || task.mayUse(Feature.DECIMAL_KEYS));
  }

  /** For a sort that {@link #mayReplace may be replaced}. Nothing is read yet. */
  public Source replace(SortInput input) {
    replaced = true;
    task.used(Patch.GROUP);
    if (refusalOfGroups(input.sort()).isPresent()) {
      return write.decorators().sorted(input, unsorted -> new SortedRows(task, unsorted));
    }
    StructType schema = job.orElseThrow().schema();
    boolean columns = takesColumns && input.mayGiveColumns(schema);
    if (takesColumns && !columns) {
      task.declined(Patch.VIEWS, Reason.NOT_PASS_THROUGH, "no scan's batches feed the sort");
    }
    return write
        .decorators()
        .grouped(job.get(), input, ungrouped -> new GroupedRows(task, schema, ungrouped, columns));
  }

  boolean hasReplaced() {
    return replaced;
  }

  private Optional<Refusal> refusalOfGroups(Sort sort) {
    return job.isEmpty()
        ? Refusal.of(Reason.OTHER_SORT_KEYS, "the order is needed")
        : refusalOfJob.or(
            () -> SortKeys.refusalOfGroups(sort, job.get().fileKeys(), job.get().columns()));
  }
}
