package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one node's column of the levels that its leaves have taken. It has a position for each
 * element of the nearest list above it, or for each row. As a reader of rows does, it goes by the
 * first leaf beneath it, and the others must agree.
 */
final class FieldAssembler {
  /**
   * The levels of the place where a node lies.
   *
   * @param repetition the highest that begins a position
   * @param element the lowest definition that has a position
   * @param parent the lowest definition at which the node's parent is there
   */
  record Place(int repetition, int element, int parent) {
    static final Place ROW = new Place(0, 0, 0);
  }

  private final StoredField field;
  private final Place place;
  private final int present;
  private final Place inner;
  private final List<FieldAssembler> children;
  private final @Nullable ChunkReader first;

  FieldAssembler(StoredField field, Place place, Function<StoredField, ChunkReader> readers) {
    this.field = field;
    this.place = place;
    present = place.parent + (field.optional() ? 1 : 0);
    inner =
        field.shape().hasElements()
            ? new Place(place.repetition + 1, present + 1, present + 1)
            : new Place(place.repetition, place.element, present);
    children =
        field.children().stream().map(child -> new FieldAssembler(child, inner, readers)).toList();
    StoredField.Leaf leaf = field.leaf();
    Undecodable.unless(
        leaf == null
            || (leaf.maxDefinition() == present && leaf.maxRepetition() == place.repetition),
        "other levels than its schema has");
    first =
        leaf != null
            ? readers.apply(field)
            : children.stream()
                .map(child -> child.first)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
  }

  /** A new column with this many positions. */
  Column assemble(int positions) {
    Column column = new Column(field.shape());
    column.size = positions;
    ChunkReader levels = first;
    if (levels == null) {
      column.reserve(positions);
      Arrays.fill(column.nulls, (byte) 1);
      column.hasNulls = true;
      column.sparse = field.shape().hasFields();
      return column;
    }
    if (!levels.allPresent) {
      markNulls(column, levels);
    }
    if (children.isEmpty()) {
      levels.readValues(column);
      return column;
    }
    int inside = field.shape().hasElements() ? measureLists(column, levels) : positions;
    for (int i = 0; i < children.size(); i++) {
      ChunkReader other = children.get(i).first;
      Undecodable.unless(
          other == null || other == levels || agree(levels, other), "columns that disagree");
      column.children[i] = children.get(i).assemble(inside);
    }
    return column;
  }

  private void markNulls(Column column, ChunkReader levels) {
    int[] repetitions = levels.repetitions;
    int[] definitions = levels.definitions;
    byte[] nulls = new byte[column.size + 1];
    int position = 0;
    int any = 0;
    for (int i = 0; i < levels.count; i++) {
      int begins =
          ((repetitions[i] - place.repetition - 1) & (place.element - 1 - definitions[i])) >>> 31;
      int isNull = (definitions[i] - present) >>> 31;
      nulls[position] = (byte) isNull;
      any |= isNull & begins;
      position += begins;
    }
    column.nulls = nulls;
    column.hasNulls = any != 0;
  }

  /** Returns the number of elements. */
  private int measureLists(Column column, ChunkReader levels) {
    int[] repetitions = levels.repetitions;
    int[] definitions = levels.allDefinitions();
    int[] starts = new int[column.size + 1];
    int position = 0;
    int elements = 0;
    int unsound = 0;
    for (int i = 0, hadElement = 0; i < levels.count; i++) {
      int hasElement = (inner.element - 1 - definitions[i]) >>> 31;
      int goesOn = (place.repetition - repetitions[i]) >>> 31;
      // A level that goes on with a list must have an element, and follow one.
      unsound |= goesOn & ~(hasElement & hadElement);
      starts[position] = elements;
      position += ~goesOn & ((place.element - 1 - definitions[i]) >>> 31);
      elements += hasElement & ((repetitions[i] - inner.repetition - 1) >>> 31);
      hadElement = hasElement;
    }
    Undecodable.unless(unsound == 0, "a damaged list");
    starts[position] = elements;
    column.starts = starts;
    column.lengths = new int[column.size];
    Arrays.setAll(column.lengths, i -> starts[i + 1] - starts[i]);
    return elements;
  }

  /** Whether two leaves say the same of this node and of all above it. */
  private boolean agree(ChunkReader one, ChunkReader other) {
    int depth = inner.repetition;
    if (one.allPresent
        && other.allPresent
        && (depth == 0
            || (one.leaf.maxRepetition() == depth && other.leaf.maxRepetition() == depth))) {
      return depth == 0
          || Arrays.equals(one.repetitions, 0, one.count, other.repetitions, 0, other.count);
    }
    int[] definitions = one.allDefinitions();
    int[] otherDefinitions = other.allDefinitions();
    int i = 0;
    int k = 0;
    while (i < one.count && k < other.count) {
      if (one.repetitions[i] != other.repetitions[k]
          || Math.min(definitions[i], inner.parent)
              != Math.min(otherDefinitions[k], inner.parent)) {
        return false;
      }
      i = after(one, i, depth);
      k = after(other, k, depth);
    }
    return i == one.count && k == other.count;
  }

  /** Passes over the levels of the lists beneath. */
  private static int after(ChunkReader levels, int at, int depth) {
    int next = at + 1;
    while (next < levels.count && levels.repetitions[next] > depth) {
      next++;
    }
    return next;
  }
}
