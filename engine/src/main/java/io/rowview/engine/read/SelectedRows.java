package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.RowRecipe.Constant;
import io.rowview.engine.read.RowRecipe.Passed;
import io.rowview.engine.view.PrunedRow;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns of the rows that a stage selects from a batch. Each comes as its position and a row
 * with the computed fields, and the other fields are then read from the batch's vectors. It must be
 * flushed before those change.
 */
public final class SelectedRows {
  private static final int MOST_ROWS = 4096;
  private static final int FEWEST_ROWS = 64;
  private static final RowSink NOWHERE = RowSink.of((columns, from, to) -> {}, row -> {});

  /** Picked positions take this much for each leaf, and get this part of the budget. */
  private static final int BYTES_PER_VALUE = 16;

  private static final int BUDGET_PARTS = 8;

  /** A join or an explode repeats values of any size, and whoever takes them may copy each. */
  private static final int MOST_REPEATING_ROWS = 128;

  private final Shape row;
  private final RowRecipe recipe;
  private final Supplier<ColumnVector[]> vectors;
  private final RowSink sink;
  private final Budget budget;
  private final int[] passed;
  private final int[] computed;
  private final int[] constant;
  private final BatchReader reader;
  private final RowGatherer gatherer;
  private final PrunedRow computedFields;
  private final Picker[] shifters;
  private final ConstantColumn[] constants;
  private final Column[] columns;
  private final int[] positions;
  private @Nullable UnsafeProjection toWholeRow;

  /** The positions from here up to {@link #count} wait for their computed fields. */
  private int written;

  private int count;
  private boolean repeats;

  /** Where Spark reads every row, chosen or not, those before this one have been read; else -1. */
  private int readUpTo = -1;

  /** Left set by a write that throws. No later row may be read then, since its error would win. */
  private boolean failed;

  public SelectedRows(
      Shape row,
      RowRecipe recipe,
      Supplier<ColumnVector[]> vectors,
      VectorLayouts layouts,
      Budget ofTask,
      RowSink sink) {
    this.row = row;
    this.recipe = recipe;
    this.vectors = vectors;
    this.sink = sink;
    this.budget = ofTask.part();
    passed = recipe.ordinalsOf(Passed.class);
    computed = recipe.ordinalsOf(RowRecipe.Computed.class);
    constant = recipe.ordinalsOf(Constant.class);
    List<ColumnMapping.Origin> origins =
        Arrays.stream(passed)
            .mapToObj(i -> (Passed) recipe.fields().get(i))
            .map(field -> new ColumnMapping.Origin(field.vector(), field.nullable(), false))
            .toList();
    reader = new BatchReader(row.select(passed), new ColumnMapping(origins), layouts, budget);
    gatherer =
        new RowGatherer(
            row.select(computed),
            RowSink.of((fields, from, to) -> write(fields, to), this::writeLarge),
            budget);
    computedFields = new PrunedRow(row, computed);
    shifters =
        Arrays.stream(computed).mapToObj(i -> new Picker(row.child(i))).toArray(Picker[]::new);
    constants =
        Arrays.stream(constant)
            .mapToObj(
                i -> new ConstantColumn(row.child(i), ((Constant) recipe.fields().get(i)).value()))
            .toArray(ConstantColumn[]::new);
    columns = new Column[recipe.fields().size()];
    long rowBytes = (long) BYTES_PER_VALUE * row.leafCount();
    positions =
        new int
            [(int)
                Math.max(
                    FEWEST_ROWS, Math.min(MOST_ROWS, budget.limit() / BUDGET_PARTS / rowBytes))];
    budget.part().tryHold(positions.length * rowBytes);
  }

  /** For rows that Spark would have built whole before choosing among them. */
  public void readEveryRow() {
    readUpTo = 0;
  }

  /** Flushes the last rows that were chosen among this many of the batch. */
  public void endBatch(int rows) {
    flush();
    if (readUpTo >= 0 && !failed) {
      readUnchosenUpTo(rows);
      readUpTo = 0;
    }
  }

  /** Of the row only the computed fields are read. Positions never fall between two flushes. */
  public void add(InternalRow partial, int position) {
    repeats |= count > 0 && position == positions[count - 1];
    positions[count++] = position;
    if (computed.length > 0) {
      gatherer.add(computedFields.of(partial));
    }
    if (count == positions.length) {
      flush();
    }
  }

  /** Writes adjacent rows at once. The recipe must have no computed field. */
  public void addAll(int from, int to) {
    write(new Column[0], Window.adjacent(from, to - from));
  }

  /** If the sink throws, the rows that were waiting are dropped. */
  public void flush() {
    try {
      gatherer.flush();
      write(new Column[0], count - written);
    } finally {
      written = 0;
      count = 0;
      repeats = false;
    }
  }

  /** Fails if Spark's code would have, in reading a row that is never written. */
  void readWithoutWriting(int position) {
    reader.read(batchUpTo(position), position, position + 1, NOWHERE);
  }

  boolean hasComputedFields() {
    return computed.length > 0;
  }

  /** Gives back the budget. */
  public void close() {
    budget.close();
  }

  private void write(Column[] computedColumns, int rows) {
    if (rows == 0) {
      return;
    }
    Window window = new Window(positions, written, rows, readUpTo >= 0);
    int end = count;
    // Until all has gone well, nothing is left for a later flush to write.
    count = written;
    write(
        computedColumns,
        !repeats && window.span() == rows ? Window.adjacent(window.position(0), rows) : window);
    written += rows;
    count = end;
  }

  private void write(Column[] computedColumns, Window rows) {
    ColumnarBatch batch = batchUpTo(rows.position(rows.rows() - 1));
    failed = true;
    for (int done = 0; done < rows.rows(); ) {
      readUnchosenUpTo(rows.position(done));
      int read = reader.readStartOf(batch, rows.without(done));
      int end = done + Math.max(1, read);
      markRead(rows.position(end - 1) + 1);
      if (read == 0 || hasUncheckedNull(read)) {
        for (RowView view = new RowView(); done < end; done++) {
          sink.write(wholeRow(batch, rows.position(done), view.at(computedColumns, done)));
        }
        continue;
      }
      assemble(computedColumns, done, read);

      int step = repeats ? MOST_REPEATING_ROWS : read;
      for (int from = 0; from < read; from += step) {
        sink.write(columns, from, Math.min(read, from + step));
      }
      done += read;
    }
    failed = false;
    reader.dropBuffersOverBudget();
  }

  /** The computed columns may have rows before this window's. */
  private void assemble(Column[] computedColumns, int skipped, int rows) {
    for (int i = 0; i < passed.length; i++) {
      columns[passed[i]] = reader.columns()[i];
    }
    int[] later =
        skipped == 0 || computed.length == 0
            ? null
            : IntStream.range(skipped, skipped + rows).toArray();
    for (int i = 0; i < computed.length; i++) {
      columns[computed[i]] =
          later == null
              ? computedColumns[i]
              : shifters[i].pick(computedColumns[i], later, 0, rows, 0);
    }
    for (int i = 0; i < constant.length; i++) {
      columns[constant[i]] = constants[i].of(rows);
    }
  }

  /**
   * Spark's code writes a default in place of such a null, or fails, and so it must write the row.
   */
  private boolean hasUncheckedNull(int rows) {
    for (int i = 0; i < passed.length; i++) {
      Column column = reader.columns()[i];
      if (column.hasNulls
          && ((Passed) recipe.fields().get(passed[i])).unchecked()
          && IntStream.range(0, rows).anyMatch(column::isNull)) {
        return true;
      }
    }
    return false;
  }

  private void readUnchosenUpTo(int position) {
    if (readUpTo >= 0 && readUpTo < position) {
      int from = readUpTo;
      markRead(position);
      reader.read(batchUpTo(position - 1), from, position, NOWHERE);
    }
  }

  private void markRead(int end) {
    readUpTo = readUpTo < 0 ? readUpTo : end;
  }

  /** The last row that was added is too large for the gatherer, and all before it are written. */
  private void writeLarge(InternalRow computedValues) {
    int position = positions[--count];
    failed = true;
    readUnchosenUpTo(position);
    markRead(position + 1);
    sink.write(wholeRow(batchUpTo(position), position, computedValues));
    failed = false;
  }

  private ColumnarBatch batchUpTo(int lastPosition) {
    return new ColumnarBatch(vectors.get(), lastPosition + 1);
  }

  private InternalRow wholeRow(ColumnarBatch batch, int position, InternalRow computedValues) {
    if (toWholeRow == null) {
      toWholeRow =
          Expressions.projection(
              IntStream.range(0, columns.length)
                  .mapToObj(i -> fieldOfJoinedRow(i, batch.numCols()))
                  .toList());
    }
    return toWholeRow.apply(new JoinedRow(batch.getRow(position), computedValues));
  }

  private Expression fieldOfJoinedRow(int ordinal, int vectorCount) {
    DataType type = row.child(ordinal).type();
    RowRecipe.Source source = recipe.fields().get(ordinal);
    if (source instanceof Constant one) {
      return new Literal(one.value(), type);
    }
    if (source instanceof Passed field) {
      Expression read = new BoundReference(field.vector(), type, field.nullable());
      return field.unchecked() ? new KnownNotNull(read) : read;
    }
    return new BoundReference(vectorCount + Arrays.binarySearch(computed, ordinal), type, true);
  }
}
