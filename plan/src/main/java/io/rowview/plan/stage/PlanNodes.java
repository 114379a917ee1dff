package io.rowview.plan.stage;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.source.Sort;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SortPrefixUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;

/** The members of Spark's plan nodes that are private, or that mention a {@code Seq}. */
public final class PlanNodes {
  @Serves({Patch.VIEWS, Patch.GROUP, Patch.DELTA, Patch.SORT, Patch.SPLICE})
  private static final HostMethod OUTPUT = HostMethod.of(QueryPlan.class, "output");

  @Serves({Patch.VIEWS, Patch.GROUP})
  private static final HostMethod PROJECT_LIST = HostMethod.of(ProjectExec.class, "projectList");

  @Serves({Patch.GROUP, Patch.SORT, Patch.SPLICE})
  private static final HostMethod SORT_ORDER = HostMethod.of(SortExec.class, "sortOrder");

  @Serves({Patch.GROUP, Patch.SORT, Patch.SPLICE})
  private static final HostField MAY_USE_RADIX = HostField.of(SortExec.class, "enableRadixSort");

  @Serves({Patch.SHUFFLE, Patch.SORT})
  private static final HostField RECORDS = HostField.of(UnsafeExternalRowSorter.class, "sorter");

  private PlanNodes() {}

  /** The sorter of records within a sorter of rows. */
  public static UnsafeExternalSorter recordsOf(UnsafeExternalRowSorter rows) {
    return (UnsafeExternalSorter) RECORDS.get(rows);
  }

  public static List<Attribute> output(SparkPlan node) {
    return Seqs.toList(OUTPUT.call(node), Attribute.class);
  }

  static List<Expression> expressions(ProjectExec project) {
    return Seqs.toList(PROJECT_LIST.call(project), Expression.class);
  }

  public static Sort describe(SortExec sort) {
    List<SortOrder> order = Seqs.toList(SORT_ORDER.call(sort), SortOrder.class);
    boolean radix =
        (Boolean) MAY_USE_RADIX.get(sort)
            && order.size() == 1
            && SortPrefixUtils.canSortFullyWithPrefix(order.get(0));
    return new Sort(order, output(sort), radix, sort::longMetric);
  }
}
