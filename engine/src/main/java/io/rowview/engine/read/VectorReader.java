package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.VectorView;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of batches: in bulk where it can, and else through the vector's getters, which
 * see no row but those asked for.
 */
final class VectorReader {
  private final Shape shape;
  private final VectorLayouts layouts;
  private final SourceDictionary dictionary;
  private final GetterReader getterReader = GetterReader.forVectors();
  private final LayoutCheck layoutCheck = new LayoutCheck();
  private Column inBulk;
  private BulkReader bulkReader;
  private Column appended;
  private Picker picker;
  private Picker survivors;
  private int[] ascending = {};

  VectorReader(Shape shape, VectorLayouts layouts, Budget dictionaries) {
    this.layouts = layouts;
    this.shape = shape;
    this.dictionary = new SourceDictionary(shape, dictionaries);
    dropBuffers();
  }

  /** The window's values from position 0 on, or nothing if there is no room for them. */
  @Nullable Column read(ColumnVector vector, Window rows, WindowRoom room) {
    if (vector instanceof VectorView own && (shape.nullable() || !own.hasNull())) {
      return pickFromOwn(own.column(), rows);
    }
    Optional<VectorLayouts.Filtered> filtered = layouts.filtered(vector);
    if (filtered.isPresent()) {
      Column whole = filtered.get().column();
      return pickFromOwn(
          survivors.pick(
              whole, filtered.get().positions(), 0, rows.position(rows.rows() - 1) + 1, 0),
          rows);
    }
    int from = rows.position(0);
    int span = rows.span();
    long before = room.left();
    Optional<RawVector> raw =
        layoutCheck.trusts(vector) ? layouts.of(vector, shape) : Optional.empty();
    Column whole = raw.isPresent() ? readInBulk(raw.get(), from, span, room) : null;
    if (whole != null && layoutCheck.confirms(vector, raw.orElseThrow(), from, span, whole)) {
      return pick(whole, rows);
    }
    if (room.left() < 0) {
      return null;
    }
    room.reset(before);
    Column got = readByGetters(vector, rows.withGaps() ? Window.adjacent(from, span) : rows, room);
    return got != null && rows.withGaps() ? pick(got, rows) : got;
  }

  private Column pickFromOwn(Column whole, Window rows) {
    int[] positions = rows.positions();
    if (positions != null) {
      return picker.pick(whole, positions, rows.first(), rows.rows(), 0);
    }
    if (rows.first() == 0) {
      return whole;
    }
    if (ascending.length < rows.rows()) {
      ascending = IntStream.range(0, rows.rows()).toArray();
    }
    return picker.pick(whole, ascending, 0, rows.rows(), -rows.first());
  }

  private Column pick(Column span, Window rows) {
    int[] positions = rows.positions();
    return positions == null
        ? span
        : picker.pick(span, positions, rows.first(), rows.rows(), rows.position(0));
  }

  private @Nullable Column readByGetters(ColumnVector vector, Window rows, WindowRoom room) {
    int from = rows.position(0);
    int count = rows.rows();
    long before = room.left();
    appended.clear();
    getterReader.resetWeight();
    ColumnarArray window = new ColumnarArray(vector, from, rows.span());
    boolean constant = layouts.isConstant(vector) && appended.children.length == 0;
    for (int i = 0; i < (constant ? 1 : count); i++) {
      if (!getterReader.tryAppend(appended, window, rows.position(i) - from, before)
          || getterReader.weight() > before) {
        return null;
      }
    }
    if (constant) {
      repeatFirst(count);
    }
    return room.spend(getterReader.weight()) ? appended : null;
  }

  long retainedBytes() {
    return bulkReader.retainedBytes() + appended.retainedBytes();
  }

  void dropBuffers() {
    inBulk = new Column(shape);
    bulkReader = new BulkReader(inBulk, dictionary);
    appended = new Column(shape);
    picker = new Picker(shape);
    survivors = new Picker(shape);
  }

  private @Nullable Column readInBulk(RawVector raw, int from, int count, WindowRoom room) {
    int[] positions = raw.rowPositions;
    if (positions == null) {
      return bulkReader.readRows(raw, from, count, room) ? inBulk : null;
    }
    Window rows = new Window(positions, from, count, false);
    return rows.ascends() && bulkReader.readRows(raw, rows.position(0), rows.span(), room)
        ? survivors.pick(inBulk, positions, from, count, rows.position(0))
        : null;
  }

  private void repeatFirst(int count) {
    appended.reserve(count);
    Arrays.fill(appended.nulls, 0, count, appended.nulls[0]);
    for (long[] longs : List.of(appended.values, appended.highs)) {
      if (longs.length > 0) {
        Arrays.fill(longs, 0, count, longs[0]);
      }
    }
    for (int[] ints : List.of(appended.starts, appended.lengths)) {
      if (ints.length > 0) {
        Arrays.fill(ints, 0, count, ints[0]);
      }
    }
  }
}
