package io.rowview.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.source.Sort;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.RandomData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SortPrefixUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;

/** Spark's own sorter, and a real task to run it in. */
final class SparkSorts {
  static final String SPILL_ROWS = "spark.shuffle.spill.numElementsForceSpillThreshold";

  private static final String ENCRYPTION = "spark.io.encryption.enabled";
  private static JavaSparkContext spark;

  private SparkSorts() {}

  static void inTask(long seed, VoidFunction<Long> work) {
    context().parallelize(List.of(seed), 1).foreach(work);
  }

  static <T> T computeInTask(long seed, org.apache.spark.api.java.function.Function<Long, T> work) {
    return context().parallelize(List.of(seed), 1).map(work).first();
  }

  /** Spills are encrypted unless this says otherwise. */
  static void start(boolean encrypted) {
    if (spark != null && spark.getConf().getBoolean(ENCRYPTION, false) == encrypted) {
      return;
    }
    stop();
    spark =
        new JavaSparkContext(
            new SparkConf()
                .setMaster("local[1]")
                .setAppName("sorts")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.buffer.pageSize", "512k")
                .set(ENCRYPTION, Boolean.toString(encrypted))
                .set("spark.unsafe.exceptionOnMemoryLeak", "true"));
  }

  private static JavaSparkContext context() {
    if (spark == null) {
      start(true);
    }
    return spark;
  }

  static void stop() {
    if (spark != null) {
      spark.close();
      spark = null;
    }
  }

  static SortExec sort(StructType schema, Function<List<Attribute>, List<SortOrder>> order) {
    List<Attribute> fields = new ArrayList<>();
    DataTypeUtils.toAttributes(schema).foreach(fields::add);
    SparkPlan leaf = new ProjectExec(seqOf(List.<NamedExpression>copyOf(fields)), null);
    return new SortExec(seqOf(order.apply(fields)), false, leaf, 0);
  }

  static Sort describe(SortExec sort) {
    List<SortOrder> order = Seqs.toList(sort.sortOrder(), SortOrder.class);
    boolean radix = order.size() == 1 && SortPrefixUtils.canSortFullyWithPrefix(order.get(0));
    return new Sort(order, Seqs.toList(sort.output(), Attribute.class), radix, sort::longMetric);
  }

  static SortOrder inRandomDirection(Expression key, RandomData data) {
    return new SortOrder(
        key,
        data.oneOf(Ascending$.MODULE$, Descending$.MODULE$),
        data.oneOf(NullsFirst$.MODULE$, NullsLast$.MODULE$),
        seqOf(List.of()));
  }

  /** From rows or from batches, and read in steps of any size. */
  static List<InternalRow> sortedByRowview(SortExec sort, List<InternalRow> rows, RandomData data) {
    List<InternalRow> sorted = new ArrayList<>();
    // A small budget makes for small blocks, and so for several passes.
    Budget budget = Budget.of(data.oneOf(40_000, 400_000, 1 << 24));
    try (Sorter sorter = new Sorter(describe(sort), budget)) {
      if (data.random().nextBoolean()) {
        Batches.feed(
            sort.schema(), rows, data, VectorLayouts.NONE, Dictionaries.before(sorter, data));
      } else {
        rows.forEach(sorter::write);
      }
      sorter.finish();
      RowSink collector = Batches.collecting(sort.schema(), sorted);
      while (sorter.hasRows()) {
        sorter.writeNext(collector, data.oneOf(1, 50, 2048));
      }
    }
    assertThat(budget.held()).isZero();
    return sorted;
  }

  /** As a task would, it works on a deserialized copy of the plan. */
  static List<InternalRow> sorted(SortExec sort, List<InternalRow> rows) throws IOException {
    UnsafeExternalRowSorter sorter = SerializationUtils.clone(sort).createSorter();
    for (InternalRow row : rows) {
      sorter.insertRow((UnsafeRow) row);
    }
    List<InternalRow> sorted = new ArrayList<>();
    sorter.sort().foreach(row -> sorted.add(row.copy()));
    return sorted;
  }

  @SuppressWarnings("unchecked")
  static <T> scala.collection.immutable.Seq<T> seqOf(List<T> elements) {
    return (scala.collection.immutable.Seq<T>) Seqs.of(elements);
  }
}
