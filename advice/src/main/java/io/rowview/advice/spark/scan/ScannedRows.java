package io.rowview.advice.spark.scan;

import io.rowview.advice.spark.vector.KnownVectors;
import io.rowview.engine.plan.Reading;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.read.SelectedRows;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of a scan, after Spark's own filter and projection if it has those. They still run for
 * every row, but on rows that have only the fields which they look at.
 */
public final class ScannedRows extends AbstractIterator<InternalRow> {
  /**
   * What lies above a scan.
   *
   * @param passed for each field of the result, the scan's field that it is, or -1
   * @param needed the scan's fields that an expression refers to
   */
  record Operators(List<Integer> passed, Set<Integer> needed) {}

  private final Iterator<InternalRow> rows;
  private final BatchScan scan;
  private final Optional<Operators> operators;

  ScannedRows(Iterator<InternalRow> rows, BatchScan scan, Optional<Operators> operators) {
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
    return operators.isEmpty();
  }

  /** The rows of the batch that the scan is in, or is about to begin. */
  public int rowsInBatch() {
    return scan.rowsInBatch() == 0 && !scan.hasNext() ? 0 : scan.rowsInBatch();
  }

  public void drain(Reading reading) {
    Predicate<Integer> needed =
        field -> operators.map(above -> above.needed.contains(field)).orElse(false);
    boolean drained =
        drainThrough(
            reading,
            recipe(reading.schema()),
            needed,
            consumer -> {
              while (rows.hasNext()) {
                consumer.accept(rows.next());
              }
            },
            isBare() && reading.witness().isEmpty());
    if (!drained) {
      reading.writeAll(rows);
    }
  }

  /**
   * Takes the scan's batches beneath something that makes rows of its rows. Returns false, before
   * it has read any, if no column can be taken.
   *
   * @param needed the scan's fields that the computed fields depend on
   * @param pump hands each resulting row to a consumer, before it takes the scan's next
   */
  public boolean drainThrough(
      Reading reading,
      RowRecipe recipe,
      Predicate<Integer> needed,
      Consumer<Consumer<InternalRow>> pump) {
    return drainThrough(reading, recipe, needed, pump, false);
  }

  private boolean drainThrough(
      Reading reading,
      RowRecipe planned,
      Predicate<Integer> needed,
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
    if (reading.witness().isEmpty() && !wholeBatches) {
      scan.narrowTo(needed::test);
    }
    reading.inColumns(
        sink -> {
          SelectedRows selected =
              new SelectedRows(
                  reading.row(),
                  recipe,
                  scan::vectors,
                  new KnownVectors(),
                  reading.task().budget(),
                  sink);
          scan.onNextBatch(selected::flush);
          try {
            pump.accept(row -> take(row, reading, selected, wholeBatches));
          } finally {
            selected.flush();
          }
          selected.close();
        });
    return true;
  }

  private void take(InternalRow row, Reading reading, SelectedRows selected, boolean wholeBatch) {
    int position = scan.position();
    if (position < 0) {
      reading.write(row);
    } else if (wholeBatch) {
      selected.addAll(position, scan.skipBatch());
    } else {
      selected.add(row, position);
      reading.show(row);
    }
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

  private RowRecipe recipe(StructType schema) {
    StructField[] scanned = scan.schema().fields();
    return new RowRecipe(
        IntStream.range(0, schema.length())
            .<RowRecipe.Source>mapToObj(
                i -> {
                  int field = operators.map(above -> above.passed.get(i)).orElse(i);
                  return field < 0
                      ? new RowRecipe.Computed()
                      : new RowRecipe.Passed(
                          field,
                          scanned[field].nullable(),
                          scanned[field].nullable() && !schema.fields()[i].nullable());
                })
            .toList());
  }
}
