package io.rowview.plan.scan;

import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.read.SelectedRows;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.runtime.Reason;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * The rows of a scan, after Spark's own filter and projection if it has those. They still run for
 * every row, but on rows that have only the fields which they look at.
 */
public final class ScannedRows implements Source {

  private final Iterator<InternalRow> rows;
  private final BatchScan scan;
  private final ScanOperators operators;
  private final SourceDecorators decorators;

  ScannedRows(
      Iterator<InternalRow> rows,
      BatchScan scan,
      ScanOperators operators,
      SourceDecorators decorators) {
    this.decorators = decorators;
    this.rows = rows;
    this.scan = scan;
    this.operators = operators;
  }

  @Override
  public Iterator<InternalRow> rows() {
    return rows;
  }

  @Override
  public boolean mayGiveColumns() {
    return true;
  }

  /** Whether these are the scan's own rows, with no operator in between. */
  public boolean isBare() {
    return operators.isBare();
  }

  /** The rows of the batch that the scan is in, or is about to begin. */
  public int rowsInBatch() {
    return scan.rowsInBatch() == 0 && !scan.hasNext() ? 0 : scan.rowsInBatch();
  }

  /** The rows so far that have come in no batch. */
  public long singleRows() {
    return scan.singleRows();
  }

  @Override
  public void drain(ReadRequest request) {
    if (request.takesColumns()) {
      drainThrough(request, operators.recipe(), operators.narrowing(), Pump.of(rows), isBare());
    } else {
      request.writeAll(rows);
    }
  }

  /** Takes the scan's batches beneath code that makes rows of its rows, or else those rows. */
  public void drainThrough(ReadRequest request, RowRecipe recipe, Narrowing narrowing, Pump pump) {
    drainThrough(request, recipe, narrowing, pump, false);
  }

  private void drainThrough(
      ReadRequest request, RowRecipe planned, Narrowing narrowing, Pump pump, boolean rowsUnseen) {

    RowRecipe recipe =
        new RowRecipe(
            planned.fields().stream()
                .map(
                    source ->
                        source instanceof RowRecipe.Passed field
                                && !scan.hasVectorFor(field.vector())
                            ? new RowRecipe.Computed()
                            : source)
                .toList());
    boolean wholeBatches = rowsUnseen && recipe.ordinalsOf(RowRecipe.Computed.class).length == 0;
    if (recipe.ordinalsOf(RowRecipe.Passed.class).length == 0
        || !recipe.keepsTypes(scan.schema(), request.schema())) {
      request.decline(Reason.NOT_PASS_THROUGH, "no column of the scan is left untouched");
      pump.pushInto(request::write);
      return;
    }
    if (!request.takesColumnsOf(recipe)) {
      pump.pushInto(request::write);
      return;
    }
    if (!wholeBatches) {
      scan.narrowTo(
          narrowing.needed()::contains, decorators, () -> lookedAt(narrowing, planned, recipe));
    }

    request.inColumns(
        sink -> {
          SelectedRows selected =
              new SelectedRows(
                  request.row(),
                  recipe,
                  scan::vectors,
                  new KnownVectors(request.task()),
                  request.task().budget(),
                  sink);
          selected.readEveryRow();
          Runnable endBatch = () -> selected.endBatch(scan.position() + 1);
          scan.onNextBatch(endBatch);
          try {
            pump.pushInto(row -> take(row, request, selected, wholeBatches));
          } finally {
            endBatch.run();
          }
          selected.close();
        });
  }

  private void take(
      InternalRow row, ReadRequest request, SelectedRows selected, boolean wholeBatch) {
    int position = scan.position();
    if (position < 0) {
      request.write(row);
    } else if (wholeBatch) {
      try {
        request.stockRows().ifPresent(consumer -> scan.showBatchFrom(position, consumer));
      } finally {
        selected.addAll(position, scan.skipBatch());
      }
    } else {
      request.show(row);
      selected.add(row, position);
    }
  }

  /** An untouched field without a vector is taken from the row too. */
  private static Set<Integer> lookedAt(Narrowing narrowing, RowRecipe planned, RowRecipe recipe) {
    Set<Integer> fields = new TreeSet<>(narrowing.lookedAt().get());
    for (int i : recipe.ordinalsOf(RowRecipe.Computed.class)) {
      if (planned.fields().get(i) instanceof RowRecipe.Passed field) {
        fields.add(field.vector());
      }
    }
    return fields;
  }
}
