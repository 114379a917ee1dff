package io.rowview.engine.testing;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SortPrefixUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** A sort of Spark's above a source with {@link FakeWrite}'s schema. It needs a {@link BareEnv}. */
public final class FakeSort implements SortInput {
  private final Source input;
  private final SortExec node;

  /** The key is made of the fields {@code k} and {@code v}. */
  public FakeSort(Source input, BinaryOperator<Expression> key, boolean ascending) {
    List<Attribute> fields = Catalyst.fieldsOf(FakeWrite.SCHEMA);
    SortOrder order =
        new SortOrder(
            key.apply(fields.get(0), fields.get(1)),
            ascending ? Ascending$.MODULE$ : Descending$.MODULE$,
            NullsFirst$.MODULE$,
            Catalyst.seq(List.of()));
    SparkPlan leaf = new ProjectExec(Catalyst.seq(List.<NamedExpression>copyOf(fields)), null);
    this.input = input;
    this.node = new SortExec(Catalyst.seq(List.of(order)), false, leaf, 0);
  }

  /** The sort that Spark puts in front of a {@link FakeWrite}. */
  public static FakeSort byKey(Source input) {
    return new FakeSort(input, (k, v) -> k, true);
  }

  /** What Spark's own sorter makes of the input, once a row is asked for. */
  public Source output() {
    Iterator<InternalRow> sorted = Catalyst.iterator(List.of(input)).flatMap(this::sortedBySpark);
    return new Source() {
      @Override
      public Iterator<InternalRow> rows() {
        return sorted;
      }

      @Override
      public void drain(ReadRequest request) {
        request.writeAll(sorted);
      }

      @Override
      public boolean mayGiveColumns() {
        return false;
      }

      @Override
      public Optional<SortInput> topSort() {
        return Optional.of(FakeSort.this);
      }
    };
  }

  private Iterator<InternalRow> sortedBySpark(Source rows) {
    try {
      return newStockSorter().sort(rows.rows().map(UnsafeRow.class::cast));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public Sort sort() {
    List<SortOrder> order = Seqs.toList(node.sortOrder(), SortOrder.class);
    return new Sort(
        order,
        Seqs.toList(node.output(), Attribute.class),
        SortPrefixUtils.canSortFullyWithPrefix(order.get(0)),
        name -> new SQLMetric("sum", 0));
  }

  @Override
  public UnsafeExternalRowSorter newStockSorter() {
    return node.createSorter();
  }

  @Override
  public boolean mayGiveColumns(StructType schema) {
    return input.mayGiveColumns();
  }

  @Override
  public void drain(ReadRequest request) {
    input.drain(request);
  }
}
