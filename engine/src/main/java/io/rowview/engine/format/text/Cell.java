package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import org.jspecify.annotations.Nullable;

/** A place in a row: the text before its value, then the value; or else the text of a null. */
final class Cell {
  private final Text prefix;
  private final Renderer value;
  private final Text ofNull;
  private final Budget budget;
  private @Nullable RenderedEntries entries;
  private int[] presentRows = {};

  Cell(String prefix, Renderer value, String ofNull, Budget budget) {
    this.prefix = Text.of(prefix);
    this.value = value;
    this.ofNull = Text.of(ofNull);
    this.budget = budget;
  }

  /** As {@link Renderer#putAll}, but a value may be null. */
  void putAll(Column column, int[] positions, int[] rows, int count, RowSlots slots) {
    RenderedEntries known = entriesOf(column);
    int done = known == null ? 0 : known.putAll(column, positions, rows, count, slots);
    if (done == count) {
      return;
    }
    int[] present = RawArrays.atLeast(presentRows, count);
    presentRows = present;
    int values = 0;
    byte[] nulls = column.hasNulls ? column.nulls : null;
    for (int i = done; i < count; i++) {
      present[values] = rows[i];
      values += nulls == null || nulls[positions[rows[i]]] == 0 ? 1 : 0;
    }
    slots.putInEach(prefix, present, values);
    for (int i = done; ofNull.size > 0 && i < count && values < count - done; i++) {
      if (column.isNull(positions[rows[i]])) {
        slots.ends[rows[i]] = slots.text.putAt(slots.ends[rows[i]], ofNull.bytes, 0, ofNull.size);
      }
    }

    if (values > 0) {
      value.putAll(column, positions, present, values, slots);
    }
  }

  /** The entries are {@linkplain #entriesOf those of} the column. */
  void put(@Nullable RenderedEntries known, Column column, int position, Text out) {
    long span = known == null ? RenderedEntries.NO_ROOM : known.spanOf(column, position);
    if (known == null || span == RenderedEntries.NO_ROOM) {
      render(column, position, out);
    } else {
      out.put(known.text.bytes, RenderedEntries.startOf(span), RenderedEntries.lengthOf(span));
    }
  }

  /** Absent unless the column has a dictionary for whose texts there is room. */
  @Nullable RenderedEntries entriesOf(Column column) {
    Column dictionary = column.dictionary;
    if (dictionary == null) {
      return null;
    }
    if (entries == null) {
      entries = new RenderedEntries(this::render, budget);
    }
    return entries.turnTo(dictionary) ? entries : null;
  }

  private void render(Column column, int position, Text out) {
    if (column.isNull(position)) {
      out.put(ofNull);
    } else {
      out.put(prefix);
      value.put(column, position, out);
    }
  }
}
