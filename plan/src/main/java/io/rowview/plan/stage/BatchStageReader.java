package io.rowview.plan.stage;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.read.HeldRows;
import io.rowview.engine.read.SelectedRows;
import io.rowview.engine.source.ReadRequest;
import io.rowview.plan.rewrite.StageOutput;
import io.rowview.plan.rewrite.StageProof;
import io.rowview.plan.rewrite.Variant;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * Empties one generated stage. Spark's own class begins, and a variant takes over once that is
 * worth it.
 */
final class BatchStageReader {

  private final GeneratedStage stage;
  private final ReadRequest request;
  private final KnownStage known;

  BatchStageReader(GeneratedStage stage, ReadRequest request, boolean beneathSort) {
    this.stage = stage;
    this.request = request;
    this.known = KnownStage.of(stage, request.row(), beneathSort);
  }

  /** The stage may have handed on rows already. */
  void drain() {
    Iterator<InternalRow> rows = stage.rows();
    if (!rows.hasNext()) {
      return;
    }
    // With nothing to refer to but the scan's two metrics, it may well be a plain copy, which needs
    // no compilation.
    boolean mayCopy = stage.references().size() == 2;
    if (mayCopy && copy()) {
      return;
    }
    known.saw(stage.rowsInBatch());
    stage.countBatches(known::saw);
    // A stage reports its time whenever it is found to have ended, so that is asked only once.
    boolean more = true;
    for (int written = 0;
        more && known.rowsToWaitFor() > 0 && written < KnownStage.ROWS_WORTH_REWRITING;
        written++) {
      request.write(rows.next());
      more = rows.hasNext();
    }

    if (!more) {
      request.decline(
          Reason.SMALL_TASK,
          "the stage has had under " + KnownStage.ROWS_WORTH_REWRITING + " rows");
    } else if (!copy()) {
      while (stage.holdsRows()) {
        request.write(rows.next());
      }
      if (!runVariant()) {
        request.writeAll(rows);
      }
    }
  }

  /**
   * Beneath a sort the stage runs to its end in one call, so that is decided by its first batch and
   * file. Returns whether a variant has run; the stage's sort then has had no row.
   */
  boolean drainBeneathSort() {
    if (!known.isWorthRewritingFor(stage.rowsInFirstBatch())) {
      request.decline(
          Reason.SMALL_TASK,
          "the stage's first batch has under " + KnownStage.ROWS_WORTH_REWRITING + " rows");
      // Its rows count for later tasks.
      stage.countBatches(known::saw);
      return false;
    }
    return runVariant();
  }

  /**
   * Lets Spark's code fetch each batch and build its first row, takes the rest as columns, and
   * tells the code that the batch is done. So Spark goes on counting batches, and freeing them.
   */
  private boolean copy() {
    Optional<StageOutput> found =
        known
            .proof()
            .filter(StageProof::onlyCopies)
            .map(proof -> proof.outputs().get(0))
            .filter(output -> output.input() instanceof StageOutput.Batches);
    found.ifPresent(output -> request.inColumns(sink -> copy(output, sink)));
    return found.isPresent();
  }

  private void copy(StageOutput output, RowSink sink) {
    StageOutput.Batches loop = (StageOutput.Batches) output.input();
    SelectedRows selected = receiverOf(output, sink);
    for (Iterator<InternalRow> rows = stage.rows(); rows.hasNext(); ) {
      int from = (Integer) stage.state(loop.start()) - 1;
      int to = ((ColumnarBatch) stage.state(loop.batch())).numRows();
      int built = request.stockRows().isPresent() ? to - from : 1;
      try {
        // Spark's code reads the vectors before anything of ours could have changed them.
        for (int i = 0; i < built && rows.hasNext(); i++) {
          request.show(rows.next());
        }
      } finally {
        selected.addAll(from, to);
      }
      stage.setState(loop.start(), to);
    }
    selected.close();
  }

  private boolean runVariant() {
    Optional<StageProof> proof =
        known
            .proof()
            .filter(found -> found.outputs().get(0).input() instanceof StageOutput.Batches);
    if (!proof.stream()
        .flatMap(found -> found.outputs().stream())
        .allMatch(output -> request.takesColumnsOf(output.recipe(stage.references())))) {
      return false;
    }
    Optional<GeneratedClass> variant =
        proof.flatMap(found -> known.variant(stage, request.stockRows().isPresent()));
    if (variant.isEmpty()) {
      request.decline(Reason.NOT_PASS_THROUGH, known.obstacle());
      return false;
    }
    stage.continueIn(variant.get());
    request.inColumns(
        sink -> {
          List<Receiver> receivers =
              proof.orElseThrow().outputs().stream()
                  .map(output -> new Receiver(output, sink))
                  .toList();
          stage.setState(Variant.RECEIVERS, receivers.toArray(new ObjIntConsumer<?>[0]));
          stage.setState(Variant.FLUSHERS, receivers.toArray(new IntConsumer[0]));
          request.stockRows().ifPresent(consumer -> stage.setState(Variant.STOCK_ROWS, consumer));
          stage.rows().hasNext();
          receivers.forEach(Receiver::close);
        });
    return true;
  }

  private SelectedRows receiverOf(StageOutput output, RowSink sink) {
    return new SelectedRows(
        request.row(),
        output.recipe(stage.references()),
        () -> output.vectors().stream().map(stage::state).toArray(ColumnVector[]::new),
        new KnownVectors(request.task()),
        request.task().budget(),
        sink);
  }

  /** Of a union's outputs a task uses one, so buffers are made with the first row. */
  private final class Receiver implements ObjIntConsumer<UnsafeRow>, IntConsumer {
    private final StageOutput output;
    private final RowSink sink;
    private @Nullable SelectedRows selected;
    private @Nullable HeldRows held;

    Receiver(StageOutput output, RowSink sink) {
      this.output = output;
      this.sink = sink;
    }

    @Override
    public void accept(UnsafeRow row, int index) {
      if (selected == null) {
        selected = receiverOf(output, sink);
        held = output.repeats() ? new HeldRows(selected, row.numFields()) : null;
      }
      if (held == null) {
        selected.add(row, index);
      } else {
        held.add(row, index);
      }
    }

    @Override
    public void accept(int failedAt) {
      if (held != null) {
        held.flush(failedAt);
      } else if (selected != null) {
        selected.flush();
      }
    }

    void close() {
      if (selected != null) {
        selected.close();
      }
    }
  }
}
