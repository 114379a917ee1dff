package io.rowview.advice.sort;

import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.pointer.LookAhead;
import io.rowview.engine.pointer.PointerSort;
import io.rowview.engine.pointer.Pointers;
import io.rowview.engine.sort.SortKeys;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.stage.PlanNodes;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Comparator;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.unsafe.array.LongArray;
import org.apache.spark.util.collection.Sorter;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparator;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators.RadixSortSupport;
import org.apache.spark.util.collection.unsafe.sort.RecordPointerAndKeyPrefix;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;
import org.apache.spark.util.collection.unsafe.sort.UnsafeInMemorySorter;

/** Leads the sorts of Spark's sorters to ours, in any task that may use the patch. */
@Serves(Patch.SORT)
@SuppressWarnings("unchecked") // The advice passes Spark's own arguments.
public record SortEntry(RunningSpark spark) implements SortGate {
  private static final HostField PREFIXES =
      HostField.of(UnsafeExternalSorter.class, "prefixComparator");
  private static final HostField IN_MEMORY =
      HostField.of(UnsafeExternalSorter.class, "inMemSorter");
  private static final HostField COMPARATOR =
      HostField.of(UnsafeInMemorySorter.class, "sortComparator");

  private static final HostField ARRAY = HostField.of(UnsafeInMemorySorter.class, "array");

  /** A sorter is known by its comparator, which is all of it that the sort is given. */
  private record ServedOrder(
      Task task,
      SortExec node,
      PrefixComparator prefixes,
      LookAhead ahead,
      Comparator<RecordPointerAndKeyPrefix> stock)
      implements Comparator<RecordPointerAndKeyPrefix> {
    @Override
    public int compare(RecordPointerAndKeyPrefix one, RecordPointerAndKeyPrefix other) {
      return stock.compare(one, other);
    }
  }

  @Override
  public void sorterMade(Object node, Object rowSorter) {
    Task task = spark.tasks().current().filter(found -> found.allows(Patch.SORT)).orElse(null);
    if (task != null) {
      UnsafeExternalSorter sorter = PlanNodes.recordsOf((UnsafeExternalRowSorter) rowSorter);
      Object inMemory = IN_MEMORY.get(sorter);
      COMPARATOR.set(
          inMemory,
          new ServedOrder(
              task,
              (SortExec) node,
              (PrefixComparator) PREFIXES.get(sorter),
              new LookAhead(TaskContext.get().taskMemoryManager()),
              (Comparator<RecordPointerAndKeyPrefix>) COMPARATOR.get(inMemory)));
    }
  }

  @Override
  public void lookAhead(Object sorter, int from, int to) {
    if (COMPARATOR.getOrNull(sorter) instanceof ServedOrder order) {
      order.ahead.atRows((LongArray) ARRAY.get(sorter), from, to);
    }
  }

  @Override
  public boolean sort(Object timSort, Object array, int count, Object comparator) {
    if (!(comparator instanceof ServedOrder order)) {
      return false;
    }
    Sorter<RecordPointerAndKeyPrefix, LongArray> stock =
        (Sorter<RecordPointerAndKeyPrefix, LongArray>) timSort;
    Pointers entries = new Pointers((LongArray) array, count, order.stock);
    PointerSort sort =
        order.prefixes instanceof RadixSortSupport prefixes
            ? new PointerSort(entries, prefixes, stock, order.ahead::atKeys)
            : null;
    if (sort != null
        && sort.beatsTimSort()
        && order.task.accepts(Patch.SORT, SortKeys.refusalOfTies(PlanNodes.describe(order.node)))) {
      order.task.used(Patch.SORT);
      spark.decoratorsOf(order.task).sortPointers(entries, sort::sort);
    } else {
      // Past the mark, which would cost a call for each comparison.
      stock.sort((LongArray) array, 0, count, order.stock);
    }
    return true;
  }
}
