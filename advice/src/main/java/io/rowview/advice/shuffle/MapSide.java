package io.rowview.advice.shuffle;

import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.column.Shape;
import io.rowview.engine.shuffle.Exchange;
import io.rowview.engine.shuffle.PartitionWriter;
import io.rowview.engine.shuffle.Reservoir;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.exchange.ExchangePairs;
import io.rowview.plan.exchange.ExchangeRdds;
import io.rowview.plan.exchange.SampledKeys;
import io.rowview.plan.scan.Scans;
import java.util.NoSuchElementException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** The patch in a task that writes a map output, or samples the keys for one. */
record MapSide(RunningSpark spark, Task task) {
  void prepare(RDD<?> top) {
    new ExchangeRdds(
            input -> {
              if (task.allows(Patch.VIEWS)) {
                new Scans(task, spark.decoratorsOf(task)).prepareForShuffle(input);
              }
            })
        .prepare(top);
  }

  /**
   * Spark's writer keeps its files, its commit and its way out of a failure. It is only told that
   * there are no records left, once rowview has put them all in beneath its serializer.
   */
  Iterator<?> recordsFor(Object writer, ExchangePairs pairs) {
    SparkMapOutput output = SparkMapOutput.of(writer);
    if (!task.accepts(Patch.SHUFFLE, output.refusal())) {
      return pairs;
    }
    Source source = sourceOf(pairs.input());
    return new AbstractIterator<>() {
      @Override
      public boolean hasNext() {
        boolean hasRows = source.rows().hasNext();
        if (!hasRows || !output.isOpen()) {
          return hasRows;
        }
        Exchange exchange = pairs.exchange(HashSorters::create, task.policy()::knowsIcebergOf);
        spark
            .shuffleDecoratorsOf(task)
            .map(
                source,
                exchange,
                output,
                (rows, to) -> PartitionWriter.writeAll(task, rows, exchange, to));
        return false;
      }

      @Override
      public Object next() {
        throw new NoSuchElementException("the shuffle's writer has lost its way to the rows");
      }
    };
  }

  /** The sample, in an array like the given one, and the number of rows. */
  @Nullable Tuple2<Object, Object> draw(SampledKeys keys, Object[] empty, long seed) {
    if (Shape.obstacle(keys.schema()).isPresent()) {
      return null;
    }
    task.used(Patch.SHUFFLE);
    Source source = sourceOf(keys.input());
    Reservoir reservoir = new Reservoir(empty, seed, keys.keyOf());
    boolean takesColumns = task.allows(Patch.VIEWS) && source.mayGiveColumns();
    spark
        .decoratorsOf(task)
        .drained(source, keys.schema())
        .drain(new ReadRequest(task, takesColumns, keys.schema(), reservoir));
    return new Tuple2<>(reservoir.sample(), reservoir.rows());
  }

  private Source sourceOf(Iterator<InternalRow> rows) {
    return spark.sourcesOf(task).allowedBehind(rows);
  }
}
