package io.rowview.engine.source;

import io.rowview.engine.host.Expressions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;

/**
 * A sort in Spark's plan.
 *
 * @param fields those of its rows
 * @param usesRadix whether Spark would radix-sort, which it does on a single key that fits a long
 * @param metrics the node's, by name
 */
public record Sort(
    List<SortOrder> order,
    List<Attribute> fields,
    boolean usesRadix,
    Function<String, SQLMetric> metrics) {
  public StructType schema() {
    return Expressions.schemaOf(fields);
  }

  /** A new comparator of whole rows, which shares nothing with Spark's. */
  public BaseOrdering ordering() {
    return Expressions.ordering(
        order.stream()
            .map(key -> (SortOrder) Expressions.copyOf(Expressions.bind(key, fields)))
            .toList());
  }

  /** Charges the sort with what the task spills meanwhile. */
  public void countingSpills(Runnable work) {
    TaskMetrics task = TaskContext.get().taskMetrics();
    long before = task.memoryBytesSpilled();
    work.run();
    metrics.apply("spillSize").add(task.memoryBytesSpilled() - before);
  }

  /** Reports what its stand-in took, where the sort would have reported its own figures. */
  public void took(long nanos, long peakBytes) {
    metrics.apply("sortTime").add(TimeUnit.NANOSECONDS.toMillis(nanos));
    metrics.apply("peakMemory").add(peakBytes);
    TaskContext.get().taskMetrics().incPeakExecutionMemory(peakBytes);
  }
}
