package io.rowview.plan.exchange;

import io.rowview.plan.rdd.RowFunction;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The keys of a task's rows, of which Spark draws a sample. Whoever pulls them gets stock's. A
 * sampler that rowview serves takes the input in their place.
 */
public final class SampledKeys extends AbstractIterator<Object> {
  private final Iterator<InternalRow> input;
  private final StructType schema;
  private final Function<Iterator<InternalRow>, Iterator<?>> keys;
  private final Iterator<?> pulled;

  SampledKeys(
      Iterator<InternalRow> input,
      StructType schema,
      Function<Iterator<InternalRow>, Iterator<?>> keys) {
    this.input = input;
    this.schema = schema;
    this.keys = keys;
    this.pulled = keys.apply(input);
  }

  public Iterator<InternalRow> input() {
    return input;
  }

  /** That of the input. */
  public StructType schema() {
    return schema;
  }

  /** Spark's own function from a row to a copy of its key. */
  public RowFunction keyOf() {
    return new RowFunction(keys);
  }

  @Override
  public boolean hasNext() {
    return pulled.hasNext();
  }

  @Override
  public Object next() {
    return pulled.next();
  }
}
