package io.rowview.plan.stage;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.BatchReader;
import io.rowview.engine.read.MappedRows;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.matrix.Patch;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.sql.types.StructType;

/** A sort whose generated code fills a sorter of Spark's, and then hands out its rows. */
@Serves(Patch.GROUP)
final class GeneratedSort implements SortInput {
  private static final HostField PREFIX =
      HostField.of(UnsafeExternalRowSorter.class, "prefixComputer");

  private final StageRows rows;
  private final GeneratedStage stage;
  private final SortExec node;
  private final Sort sort;
  private final UnsafeExternalRowSorter sorter;

  GeneratedSort(StageRows rows, SortExec node) {
    this.rows = rows;
    this.stage = rows.stage();
    this.node = node;
    this.sort = PlanNodes.describe(node);
    this.sorter = rows.sources().spark().sorterOf(node);
  }

  @Override
  public Sort sort() {
    return sort;
  }

  @Override
  public UnsafeExternalRowSorter newStockSorter() {
    return node.createSorter();
  }

  @Override
  public boolean mayGiveColumns(StructType schema) {
    return TopSort.choiceBeneath(node, schema, rows.sources().task())
            .filter(this::takesInput)
            .isPresent()
        ? rows.input().mayGiveColumns()
        : rows.mayGiveColumns();
  }

  /** The stage's code is done without where it only chooses columns. */
  @Override
  public void drain(ReadRequest request) {
    if (stage.readsBatches()) {
      // Nothing is to fill its sorter.
      stage.dropStep();
    }
    Optional<TopSort.ColumnChoice> choice =
        TopSort.choiceBeneath(node, request.schema(), request.task());
    if (choice.isPresent() && choice.get().isOfBatches() && request.takesColumns()) {
      sort.countingSpills(() -> drainBatches(choice.get(), request));
    } else if (choice.isPresent()
        && takesInput(choice.get())
        && Shape.of(choice.get().inputSchema()).isPresent()) {
      sort.countingSpills(() -> drainInput(choice.get(), request));
      requireEmpty();
    } else if (request.takesColumns() && !stage.readsBatches()) {
      RowStageReader.drain(rows, request, true, this::divertRows);
    } else if (!request.takesColumns()
        || !new BatchStageReader(stage, request, true).drainBeneathSort()) {
      divertRows(request::write);
    }
  }

  private void drainBatches(TopSort.ColumnChoice choice, ReadRequest request) {
    sorter.cleanupResources();
    StageBatches batches =
        new StageBatches(
            stage,
            choice.node().longMetric("numOutputRows"),
            choice.node().longMetric("numInputBatches"));
    BatchReader reader =
        new BatchReader(
            request.row(),
            choice.mapping(),
            new KnownVectors(request.task()),
            request.task().budget());
    Optional<Consumer<InternalRow>> stockRows = stockRowsOf(choice, request);
    request.inColumns(
        sink ->
            batches.forEach(
                batch -> {
                  // Spark's code reads the vectors before anything of ours could have changed them.
                  stockRows.ifPresent(consumer -> batch.rowIterator().forEachRemaining(consumer));
                  reader.read(batch, sink);
                }));
  }

  /** This spares the copy of each row with which the stage would turn empty strings into nulls. */
  private void drainInput(TopSort.ColumnChoice choice, ReadRequest request) {
    StructType schema = choice.inputSchema();
    MappedRows mapped =
        new MappedRows(request.row(), choice.mapping(), schema.length(), request.sink());
    RowSink sink =
        choice.isOfRdd()
            ? RowSink.counted(mapped, choice.node().longMetric("numOutputRows")::add)
            : mapped;
    rows.input().drain(request.beneath(schema, sink, stockRowsOf(choice, request)));
    stage.endInput();
  }

  private static Optional<Consumer<InternalRow>> stockRowsOf(
      TopSort.ColumnChoice choice, ReadRequest request) {
    return request
        .stockRows()
        .map(
            consumer -> {
              UnaryOperator<InternalRow> project = choice.bySpark();
              return row -> consumer.accept(project.apply(row));
            });
  }

  /** Any other RDD may have rows that only Spark's copy brings into line with their schema. */
  private boolean takesInput(TopSort.ColumnChoice choice) {
    return choice.isOfInput() || (choice.isOfRdd() && rows.input().mayGiveColumns());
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
    requireEmpty();
  }
}
