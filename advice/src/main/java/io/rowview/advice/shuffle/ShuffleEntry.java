package io.rowview.advice.shuffle;

import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.shuffle.OpenedStreams;
import io.rowview.engine.shuffle.ShuffledRows;
import io.rowview.engine.shuffle.StockRows;
import io.rowview.engine.source.SourceRows;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.matrix.Patch;
import io.rowview.plan.exchange.ExchangePairs;
import io.rowview.plan.exchange.ExchangeRdds;
import io.rowview.plan.exchange.SampledKeys;
import java.io.InputStream;
import java.util.Optional;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** Leads Spark's shuffle to ours, in any task that may use the patch. */
@SuppressWarnings("unchecked") // The advice passes Spark's own arguments and results.
public final class ShuffleEntry implements ShuffleGate {
  private final RunningSpark spark;
  private final TaskLocal<OpenedStreams> streams = new TaskLocal<>(task -> new OpenedStreams());

  public ShuffleEntry(RunningSpark spark) {
    this.spark = spark;
  }

  @Override
  public void beforeCompute(Object rdd) {
    if (ExchangeRdds.isTop((RDD<?>) rdd)) {
      served()
          .filter(task -> task.accepts(Patch.SHUFFLE, ShuffleSettings.refusalOfCodec()))
          .ifPresent(task -> new MapSide(spark, task).prepare((RDD<?>) rdd));
    }
  }

  @Override
  public Object recordsFor(Object writer, Object records) {
    return records instanceof ExchangePairs pairs ? mapSide().recordsFor(writer, pairs) : records;
  }

  @Override
  public @Nullable Object drawSample(Object keys, int size, long seed, Object classTag) {
    return keys instanceof SampledKeys sampled
        ? mapSide().draw(sampled, (Object[]) ((ClassTag<?>) classTag).newArray(size), seed)
        : null;
  }

  @Override
  public Object blockOpened(Object deserializer, Object stream, int fields) {
    Optional<Task> served = FetchedBlock.isOne(stream) ? served() : Optional.empty();
    if (served.isEmpty()) {
      return deserializer;
    }
    Task task = served.get();
    task.used(Patch.SHUFFLE);
    return new FetchedBlock(
        (DeserializationStream) deserializer,
        (InputStream) stream,
        new StockRows(fields),
        spark.shuffleDecoratorsOf(task),
        streams.of(task));
  }

  @Override
  public Object shuffleOpened(Object rdd, Object rows) {
    ShuffleDependency<?, ?, ?> dependency = ((ShuffledRowRDD) rdd).dependency();
    return served()
        // A subclass may have another manager, which streams rows that must not be held back.
        .filter(task -> dependency.getClass() == ShuffleDependency.class)
        .filter(task -> dependency.aggregator().isEmpty() && dependency.keyOrdering().isEmpty())
        .filter(
            task -> task.accepts(Patch.SHUFFLE, ShuffleSettings.refusalOf(dependency.serializer())))
        .<Object>map(
            task ->
                new SourceRows(
                    new ShuffledRows(
                        (Iterator<InternalRow>) rows, streams.of(task), TaskContext.get())))
        .orElse(rows);
  }

  /** For the task that has prepared its RDDs. */
  private MapSide mapSide() {
    return new MapSide(spark, spark.tasks().current().orElseThrow());
  }

  private Optional<Task> served() {
    return spark
        .tasks()
        .current()
        .filter(task -> task.allows(Patch.SHUFFLE))
        .filter(task -> task.accepts(Patch.SHUFFLE, ShuffleSettings.refusalOfManager()));
  }
}
