package io.rowview.plan.exchange;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec$;
import scala.Function1;
import scala.Function2;

/**
 * The RDDs that an exchange puts above its input. One pairs each row with its partition, and may
 * have a sort beneath it. For ranges, an earlier job samples the keys through two more.
 *
 * @param input is told of the RDD whose rows the exchange takes, before that is computed
 */
public record ExchangeRdds(Consumer<RDD<?>> input) {
  /** Whether the RDD is the last of a map task, or that of the keys to be sampled. */
  public static boolean isTop(RDD<?> rdd) {
    return pairing(rdd).isPresent() || withoutIndex(Closures.parentOf(rdd)).isPresent();
  }

  /** From now on the RDD gives {@link ExchangePairs} or {@link SampledKeys}. */
  public void prepare(RDD<?> top) {
    Optional<Object> pairing = pairing(top);
    RDD<?> parent = Closures.parentOf(top);
    Optional<Object> beneath = withoutIndex(parent);
    if (pairing.isPresent()) {
      preparePairs(top, pairing.get(), beneath.map(unused -> parent));
    } else {
      prepareSample(top, parent, beneath.orElseThrow());
    }
  }

  private void preparePairs(RDD<?> top, Object pairing, Optional<RDD<?>> sorting) {
    Dealing dealing =
        new Dealing(
            Closures.captured(pairing, Partitioning.class).orElseThrow(),
            Closures.captured(pairing, Partitioner.class).orElseThrow(),
            Seqs.toList(
                Closures.captured(pairing, scala.collection.Iterable.class).orElseThrow(),
                Attribute.class));
    var pair = Closures.functionOf(top);
    var sort = sorting.map(Closures::functionOf);
    sorting.ifPresent(rdd -> Closures.replaceFunction(rdd, (partition, rows) -> rows));
    Closures.replaceFunction(
        top,
        (partition, rows) ->
            new ExchangePairs(
                rows,
                dealing,
                sort.map(function -> unsorted -> function.apply(partition, unsorted)),
                sorted -> pair.apply(partition, sorted)));
    input.accept(Closures.parentOf(sorting.orElse(top)));
  }

  /** Spark computes the key of every row, drawn or not, so a key that could fail is left to it. */
  private void prepareSample(RDD<?> top, RDD<?> projecting, Object projection) {
    List<Object> captures = DynamicMembers.capturesOf(projection);
    if (Seqs.toList(captures.get(0), SortOrder.class).stream()
        .allMatch(key -> key.child() instanceof Attribute)) {
      var schema = Expressions.schemaOf(Seqs.toList(captures.get(1), Attribute.class));
      var project = Closures.functionOf(projecting);
      var unpair = Closures.functionOf(top);
      Closures.replaceFunction(projecting, (partition, rows) -> rows);
      Closures.replaceFunction(
          top,
          (partition, rows) ->
              new SampledKeys(
                  rows, schema, some -> unpair.apply(partition, project.apply(partition, some))));
      input.accept(Closures.parentOf(projecting));
    }
  }

  private static Optional<Object> pairing(RDD<?> rdd) {
    return Closures.ofOperator(rdd, ShuffleExchangeExec$.class).filter(Function2.class::isInstance);
  }

  /** The sort beneath the pairing, or else the projection of the keys to be sampled. */
  private static Optional<Object> withoutIndex(RDD<?> rdd) {
    return Closures.ofOperator(rdd, ShuffleExchangeExec$.class).filter(Function1.class::isInstance);
  }
}
