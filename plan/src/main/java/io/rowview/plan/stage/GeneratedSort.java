package io.rowview.plan.stage;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.plan.SortInput;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.read.MappedRows;
import io.rowview.engine.sort.Sort;
import io.rowview.matrix.Patch;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** A sort whose generated code fills a sorter of Spark's, and then hands out its rows. */
@Serves(Patch.GROUP)
final class GeneratedSort implements SortInput {
  private static final HostField PREFIX =
      HostField.of(UnsafeExternalRowSorter.class, "prefixComputer");

  private final Feeds feeds;
  private final GeneratedStage stage;
  private final SortExec node;
  private final Sort sort;
  private final UnsafeExternalRowSorter sorter;

  GeneratedSort(StageInternals spark, Feeds feeds, GeneratedStage stage, SortExec node) {
    this.feeds = feeds;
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
  public boolean mayGiveColumns(StructType schema) {
    return TopSort.sourceOf(node, schema).filter(TopSort.Source::isInput).isPresent()
        ? feeds.mayGiveColumns(stage.input())
        : Feeds.mayGiveColumns(stage);
  }

  @Override
  public void divert(ReadRequest reading) {
    Optional<TopSort.Source> source = sourceFor(reading);
    if (source.isPresent() && source.get().convertsBatches()) {
      sort.countingSpills(
          () ->
              reading.inColumns(
                  sink -> batchesOf(source.get()).forEach(readerOf(source.get(), reading, sink))));
      return;
    }
    if (source.isEmpty() && reading.takesColumns()) {
      divertStage(reading);
      return;
    }
    if (source.isPresent()) {
      sort.countingSpills(() -> drainInput(source.get(), reading, false));
    } else {
      divertRows(reading::write);
    }
    requireEmpty();
  }

  @Override
  public Iterator<InternalRow> tee(ReadRequest reading) {
    Optional<TopSort.Source> source = sourceFor(reading);
    if (source.isPresent() && source.get().convertsBatches()) {
      reading.inColumns(
          sink ->
              batchesOf(source.get())
                  .alongsideSpark(readerOf(source.get(), reading, sink))
                  .hasNext());
    } else if (source.isPresent()) {
      drainInput(source.get(), reading, true);
    } else if (!reading.takesColumns() || !teeStage(reading)) {
      teeRows(reading::write);
    }
    return stage.rows();
  }

  /** Present where the stage's code can be done without, since it only chooses columns. */
  private Optional<TopSort.Source> sourceFor(ReadRequest reading) {
    return TopSort.sourceOf(node, reading.schema())
        .filter(
            source ->
                source.isInput()
                    ? Shape.of(schemaOf(source)).isPresent()
                    : source.convertsBatches() && reading.takesColumns());
  }

  private StageBatches batchesOf(TopSort.Source source) {
    sorter.cleanupResources();
    return new StageBatches(
        stage,
        source.node().longMetric("numOutputRows"),
        source.node().longMetric("numInputBatches"));
  }

  private static Consumer<ColumnarBatch> readerOf(
      TopSort.Source source, ReadRequest reading, RowSink sink) {
    BatchReader reader =
        new BatchReader(
            reading.row(),
            source.mapping(),
            new KnownVectors(reading.task()),
            reading.task().budget());
    return batch -> reader.read(batch, sink);
  }

  /** This spares the copy of each row with which the stage would turn empty strings into nulls. */
  @SuppressWarnings("unchecked") // The stage's input has rows.
  private void drainInput(TopSort.Source source, ReadRequest reading, boolean sorting) {
    StructType input = schemaOf(source);
    MappedRows mapped =
        new MappedRows(reading.row(), source.mapping(), input.length(), reading.sink());
    Optional<Consumer<InternalRow>> witness =
        Optional.of(source)
            .filter(unused -> sorting)
            .map(TopSort.Source::bySpark)
            .map(project -> row -> PlanNodes.insert(sorter, project.apply(row)));
    feeds.drain((Iterator<InternalRow>) stage.input(), reading.beneath(input, mapped, witness));
    stage.endInput();
  }

  private static StructType schemaOf(TopSort.Source source) {
    return Expressions.schemaOf(PlanNodes.output(source.node()));
  }

  /** Returns whether the stage has had its input. */
  private boolean teeStage(ReadRequest reading) {
    if (stage.readsBatches()) {
      return new StageFeed(stage, reading.witnessedBy(row -> PlanNodes.insert(sorter, row)), true)
          .drainBeneathSort();
    }
    // The stage's own code gives its whole rows to the sorter.
    return ScanStageFeed.drain(
        stage,
        reading.witnessedBy(row -> {}),
        true,
        consumer -> {
          teeRows(consumer);
          stage.rows().hasNext();
        });
  }

  private void divertStage(ReadRequest reading) {
    if (!stage.readsBatches()) {
      Consumer<Consumer<InternalRow>> pump =
          consumer -> {
            divertRows(consumer);
            requireEmpty();
          };
      if (!ScanStageFeed.drain(stage, reading, true, pump)) {
        pump.accept(reading::write);
      }
      return;
    }
    if (!new StageFeed(stage, reading, true).drainBeneathSort()) {
      divertRows(reading::write);
      requireEmpty();
    }
  }

  private void requireEmpty() {
    if (stage.rows().hasNext()) {
      throw new IllegalStateException("a row has reached the sorter that rowview replaced");
    }
  }

  /** The stage's code runs as ever, and reports its spills, but its sorter stays empty. */
  private void divertRows(Consumer<InternalRow> consumer) {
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
  }

  private void teeRows(Consumer<InternalRow> consumer) {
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
  }
}
