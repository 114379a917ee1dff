package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.HostField;
import io.rowview.advice.reflect.Serves;
import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.group.Sort;
import io.rowview.engine.plan.BatchSource;
import io.rowview.engine.plan.SortInput;
import io.rowview.matrix.Patch;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** A sort whose generated code fills a sorter of Spark's, and then hands out its rows. */
@Serves(Patch.GROUP)
final class GeneratedSort implements SortInput {
  private static final HostField PREFIX =
      HostField.of(UnsafeExternalRowSorter.class, "prefixComputer");

  private final GeneratedStage stage;
  private final SortExec node;
  private final Sort sort;
  private final UnsafeExternalRowSorter sorter;

  GeneratedSort(SparkGeneration spark, GeneratedStage stage, SortExec node) {
    this.stage = stage;
    this.node = node;
    this.sort = PlanNodes.describe(node);
    this.sorter = spark.sorterOf(node);
  }

  @Override
  public Sort sort() {
    return sort;
  }

  @Override
  public Optional<BatchSource> takeBatches(StructType schema) {
    Optional<TopSort.Batches> beneath = TopSort.batchesBeneath(node, schema);
    if (beneath.isEmpty()) {
      return Optional.empty();
    }
    sorter.cleanupResources();
    SparkPlan converter = beneath.get().converter();
    return Optional.of(
        new StageBatches(
            stage,
            beneath.get().mapping(),
            converter.longMetric("numOutputRows"),
            converter.longMetric("numInputBatches")));
  }

  /** The stage's code runs as ever, and reports its spills, but its sorter stays empty. */
  @Override
  public void divert(Consumer<InternalRow> consumer) {
    // The advice on insertRow looks for a Consumer here.
    final class Diverter extends PrefixComputer implements Consumer<InternalRow> {
      @Override
      public void accept(InternalRow row) {
        consumer.accept(row);
      }

      @Override
      public Prefix computePrefix(InternalRow row) {
        throw new IllegalStateException("UnsafeExternalRowSorter.insertRow has lost its advice");
      }
    }
    PREFIX.set(sorter, new Diverter());
    if (stage.rows().hasNext()) {
      throw new IllegalStateException("a row has reached the sorter that rowview replaced");
    }
  }

  @Override
  public Iterator<InternalRow> tee(Consumer<InternalRow> consumer) {
    PrefixComputer stock = (PrefixComputer) PREFIX.get(sorter);
    PREFIX.set(
        sorter,
        new PrefixComputer() {
          @Override
          public Prefix computePrefix(InternalRow row) {
            consumer.accept(row);
            return stock.computePrefix(row);
          }
        });
    return stage.rows();
  }
}
