package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.Converters;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.read.Picker;
import io.rowview.engine.view.RowView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * Has Spark's own code shred the columns that hold variants. The other columns pass as they are.
 */
public final class ShreddingEncoder implements FileEncoder {
  private static final int SLICE_ROWS = 1024;
  private static final int SLICE_BYTES = 128 << 10;

  private record Shredded(int ordinal, UnaryOperator<Object> converter) {}

  private final FileEncoder encoder;
  private final Shape stored;
  private final UnaryOperator<Object> ofRows;
  private final List<Shredded> shredded = new ArrayList<>();
  private final Map<Integer, Picker> untouched = new HashMap<>();
  private final Column[] slice;
  private final Budget budget;
  private final GetterReader reader = GetterReader.forRows();
  private final RowView view = new RowView();
  private final GenericInternalRow holder = new GenericInternalRow(1);
  private final int[] positions = new int[SLICE_ROWS];
  private int rows;

  private ShreddingEncoder(
      FileEncoder encoder,
      StructType given,
      Shape stored,
      List<Optional<UnaryOperator<Object>>> fields,
      Budget budget) {
    this.encoder = encoder;
    this.stored = stored;
    this.ofRows = Converters.struct(given, fields);
    this.slice = new Column(stored).children;
    this.budget = budget.part();
    for (int i = 0; i < slice.length; i++) {
      if (fields.get(i).isPresent()) {
        shredded.add(new Shredded(i, fields.get(i).orElseThrow()));
      } else {
        untouched.put(i, new Picker(stored.child(i)));
      }
    }
  }

  /** The encoder takes rows of the stored schema. It is returned if nothing is shredded. */
  public static FileEncoder before(
      FileEncoder encoder,
      StructType given,
      StructType stored,
      Converters.Leaves shredders,
      Budget budget) {
    List<Optional<UnaryOperator<Object>>> fields = Converters.ofFields(given, stored, shredders);
    return fields.stream().allMatch(Optional::isEmpty)
        ? encoder
        : new ShreddingEncoder(encoder, given, Shape.of(stored).orElseThrow(), fields, budget);
  }

  @Override
  public void write(InternalRow large) {
    encoder.write((InternalRow) ofRows.apply(large));
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int next = from; next < to; next += rows) {
      try {
        shredSlice(columns, next, Math.min(to, next + SLICE_ROWS));
      } finally {
        // Stock has written the rows before one that it cannot shred, so an error of theirs comes
        // first.
        untouched.forEach((i, picker) -> slice[i] = picker.pick(columns[i], positions, 0, rows, 0));
        encoder.write(slice, 0, rows);
      }
    }
    if (!budget.mayKeep(
        shredded.stream().mapToLong(each -> slice[each.ordinal].retainedBytes()).sum())) {
      shredded.forEach(each -> slice[each.ordinal] = new Column(stored.child(each.ordinal)));
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    budget.close();
    encoder.close();
  }

  @Override
  public void abandon() throws IOException, InterruptedException {
    budget.close();
    encoder.abandon();
  }

  private void shredSlice(Column[] columns, int from, int to) {
    shredded.forEach(each -> slice[each.ordinal].clear());
    reader.resetWeight();
    for (rows = 0; from + rows < to && reader.weight() < SLICE_BYTES; rows++) {
      positions[rows] = from + rows;
      view.at(columns, from + rows);
      for (Shredded each : shredded) {
        Object value = view.get(each.ordinal, columns[each.ordinal].shape.type());
        holder.update(0, value == null ? null : each.converter.apply(value));
        reader.tryAppend(slice[each.ordinal], holder, 0, Long.MAX_VALUE);
      }
    }
  }
}
