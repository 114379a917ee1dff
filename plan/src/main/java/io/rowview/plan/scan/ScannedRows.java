package io.rowview.plan.scan;

import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.read.SelectedRows;
import io.rowview.plan.vector.KnownVectors;
import io.rowview.runtime.Reason;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of a scan, after Spark's own filter and projection if it has those. They still run for
 * every row, but on rows that have only the fields which they look at.
 */
public final class ScannedRows extends AbstractIterator<InternalRow> {

  private final Iterator<InternalRow> rows;
  private final BatchScan scan;
  private final ScanOperators operators;

  ScannedRows(Iterator<InternalRow> rows, BatchScan scan, ScanOperators operators) {
    this.rows = rows;
    this.scan = scan;
    this.operators = operators;
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public InternalRow next() {
    return rows.next();
  }

  /** Whether these are the scan's own rows, with no operator in between. */
  public boolean isBare() {
    return operators.isBare();
  }

  /** The rows of the batch that the scan is in, or is about to begin. */
  public int rowsInBatch() {
    return scan.rowsInBatch() == 0 && !scan.hasNext() ? 0 : scan.rowsInBatch();
  }

  public void drain(ReadRequest reading) {

    boolean drained =
        drainThrough(
            reading,
            operators.recipe(),
            operators.narrowing(),
            consumer -> {
              while (rows.hasNext()) {
                consumer.accept(rows.next());
              }
            },
            isBare());
    if (!drained) {
      reading.writeAll(rows);
    }
  }

  /**
   * Takes the scan's batches beneath something that makes rows of its rows. Returns false, before
   * it has read any, if no column can be taken.
   *
   * @param pump hands each resulting row to a consumer, before it takes the scan's next
   */
  public boolean drainThrough(
      ReadRequest reading,
      RowRecipe recipe,
      Narrowing narrowing,
      Consumer<Consumer<InternalRow>> pump) {
    return drainThrough(reading, recipe, narrowing, pump, false);
  }

  private boolean drainThrough(
      ReadRequest reading,
      RowRecipe planned,
      Narrowing narrowing,
      Consumer<Consumer<InternalRow>> pump,
      boolean rowsUnseen) {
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
        || !keepsTypes(recipe, reading.schema())) {
      reading.decline(Reason.NOT_PASS_THROUGH, "no column of the scan is left untouched");
      return false;
    }
    if (!wholeBatches) {
      scan.narrowTo(narrowing.needed()::contains);
      if (reading.witness().isPresent()) {
        scan.verifyNarrowing(lookedAt(narrowing, planned, recipe));
      }
    }
    reading.inColumns(
        sink -> {
          SelectedRows selected =
              new SelectedRows(
                  reading.row(),
                  recipe,
                  scan::vectors,
                  new KnownVectors(reading.task()),
                  reading.task().budget(),
                  sink);
          selected.readEveryRow();
          Runnable endBatch = () -> selected.endBatch(scan.position() + 1);
          scan.onNextBatch(endBatch);
          try {
            pump.accept(row -> take(row, reading, selected, wholeBatches));
          } finally {
            endBatch.run();
          }
          selected.close();
        });
    return true;
  }

  private void take(
      InternalRow row, ReadRequest reading, SelectedRows selected, boolean wholeBatch) {
    int position = scan.position();
    if (position < 0) {
      reading.write(row);
    } else if (wholeBatch) {
      try {
        reading.witness().ifPresent(witness -> scan.showBatchFrom(position, witness));
      } finally {
        selected.addAll(position, scan.skipBatch());
      }
    } else {
      reading.show(row);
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

  private boolean keepsTypes(RowRecipe recipe, StructType schema) {
    return IntStream.range(0, schema.length())
        .allMatch(
            i ->
                !(recipe.fields().get(i) instanceof RowRecipe.Passed field)
                    || DataType.equalsStructurally(
                        scan.schema().fields()[field.vector()].dataType(),
                        schema.fields()[i].dataType(),
                        false));
  }
}
