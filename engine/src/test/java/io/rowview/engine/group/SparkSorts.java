package io.rowview.engine.group;

import io.rowview.engine.host.Seqs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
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

  private static JavaSparkContext spark;

  private SparkSorts() {}

  static void inTask(long seed, VoidFunction<Long> work) {
    if (spark == null) {
      spark =
          new JavaSparkContext(
              new SparkConf()
                  .setMaster("local[1]")
                  .setAppName("sorts")
                  .set("spark.ui.enabled", "false")
                  .set("spark.driver.host", "127.0.0.1")
                  .set("spark.io.encryption.enabled", "true")
                  .set("spark.unsafe.exceptionOnMemoryLeak", "true"));
    }
    spark.parallelize(List.of(seed), 1).foreach(work);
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

  static List<InternalRow> sorted(SortExec sort, List<InternalRow> rows) throws IOException {
    UnsafeExternalRowSorter sorter = sort.createSorter();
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
