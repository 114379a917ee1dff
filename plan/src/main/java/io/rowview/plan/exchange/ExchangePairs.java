package io.rowview.plan.exchange;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.shuffle.Exchange;
import io.rowview.plan.rdd.RowFunction;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * A map task's rows, each paired with its partition. A writer that pulls them gets stock's. One
 * that rowview serves takes the input in their place.
 */
public final class ExchangePairs extends AbstractIterator<Object> {
  private final Iterator<InternalRow> input;
  private final Dealing dealing;
  private final Optional<UnaryOperator<Iterator<InternalRow>>> sort;
  private final Function<Iterator<InternalRow>, Iterator<?>> pair;
  private @Nullable Iterator<?> pulled;

  ExchangePairs(
      Iterator<InternalRow> input,
      Dealing dealing,
      Optional<UnaryOperator<Iterator<InternalRow>>> sort,
      Function<Iterator<InternalRow>, Iterator<?>> pair) {
    this.input = input;
    this.dealing = dealing;
    this.sort = sort;
    this.pair = pair;
  }

  /** The rows before any sort. */
  public Iterator<InternalRow> input() {
    return input;
  }

  public Exchange exchange(
      Function<StructType, UnsafeExternalSorter> sorters, Predicate<Class<?>> knownIceberg) {
    StructType schema = Expressions.schemaOf(dealing.fields());
    return new Exchange(
        schema,
        dealing.partitioner().numPartitions(),
        dealing.quickIds(knownIceberg),
        () -> {
          RowFunction paired = new RowFunction(pair);
          return row -> (Integer) ((Product2<?, ?>) paired.apply(row))._1();
        },
        sort.map(unused -> () -> sorters.apply(schema)));
  }

  @Override
  public boolean hasNext() {
    return pulled().hasNext();
  }

  @Override
  public Object next() {
    return pulled().next();
  }

  private Iterator<?> pulled() {
    if (pulled == null) {
      pulled = pair.apply(sort.map(function -> function.apply(input)).orElse(input));
    }
    return pulled;
  }
}
