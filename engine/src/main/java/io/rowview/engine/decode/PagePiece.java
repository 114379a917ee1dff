package io.rowview.engine.decode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a page that fall into one batch. Where decoding gives up, no count and no null has
 * changed, so Spark's reader can do the whole piece again.
 *
 * @param present the definition level of a value
 * @param values takes the values or their ids
 * @param nulls the column's own vector, which may be {@code values}
 * @param definitionLevels absent for a column at the top of the schema
 */
public record PagePiece(
    Progress start,
    int present,
    Runs definitions,
    ValueSource source,
    ScanVector values,
    ScanVector nulls,
    @Nullable ScanVector definitionLevels) {
  /** For a column that is in no list or map. Returns nothing if it gives up. */
  public @Nullable Progress decodeFlat(Buffers buffers) {
    int entries = Math.min(start.leftInBatch(), start.leftInPage());
    return entries <= Buffers.MOST_NUMBERS && decode(entries, buffers)
        ? start.after(entries, entries, false)
        : null;
  }

  /** Goes on to the start of the first row that the batch has no room for. */
  public @Nullable Progress decodeRepeated(
      Runs repetitions, ScanVector repetitionLevels, Buffers buffers) {
    int first = repetitionLevels.appended();
    int entries = 0;
    int rows = 0;
    boolean completed = false;
    int[] levels = {};
    while (!completed && entries < start.leftInPage()) {
      if (!repetitions.hasNumbers()) {
        return null;
      }
      int part = Math.min(repetitions.left, start.leftInPage() - entries);
      int room = start.leftInBatch() - rows;
      int begun = rowStarts(repetitions, part);
      completed = begun > room;
      part = completed ? entriesOfRows(repetitions, room) : part;
      if (first + entries + part > levels.length) {
        repetitionLevels.growTo(first + entries + part);
        if (!(repetitionLevels.values() instanceof int[] grown)) {
          return null;
        }
        levels = grown;
      }
      repetitions.take(levels, part == 0 ? 0 : first + entries, part);
      entries += part;
      rows += Math.min(begun, room);
    }
    if (entries > 0 && !decodeAppending(entries, buffers)) {
      return null;
    }
    repetitionLevels.addAppended(entries);
    return start.after(rows, entries, completed);
  }

  private static int rowStarts(Runs repetitions, int count) {
    if (!repetitions.packed) {
      return repetitions.repeated == 0 ? count : 0;
    }
    int[] levels = repetitions.unpacked;
    int zeros = 0;
    for (int i = repetitions.next, end = i + count; i < end; i++) {
      zeros += (levels[i] - 1) >>> 31;
    }
    return zeros;
  }

  /** More than this many rows must start in the current run. */
  private static int entriesOfRows(Runs repetitions, int rows) {
    if (!repetitions.packed) {
      return rows;
    }
    int at = repetitions.next;
    for (int left = rows; repetitions.unpacked[at] != 0 || left-- > 0; ) {
      at++;
    }
    return at - repetitions.next;
  }

  private boolean decodeAppending(int entries, Buffers buffers) {
    if (definitionLevels == null || entries > Buffers.MOST_NUMBERS) {
      return false;
    }
    definitionLevels.reserve(definitionLevels.appended() + entries);
    values.reserve(values.appended() + entries);
    nulls.reserve(nulls.appended() + entries);
    if (!decode(entries, buffers)) {
      return false;
    }
    values.addAppended(entries);
    if (nulls != values) {
      nulls.addAppended(entries);
    }
    return true;
  }

  private boolean decode(int entries, Buffers buffers) {
    int first = start.valueOffset();
    int levelsAt = definitionLevels == null ? 0 : start.levelOffset();
    Object levelArray =
        definitionLevels == null ? buffers.levels.ints(entries) : definitionLevels.values();
    if (!(levelArray instanceof int[] levels)
        || entries > levels.length - levelsAt
        || entries > Math.min(values.capacity(), nulls.capacity()) - first
        || !definitions.hasNumbers()) {
      return false;
    }
    ValuePositions places;
    if (definitions.skipIfAll(present, entries)) {
      places = ValuePositions.adjacent(first, entries, buffers.positions);
      if (definitionLevels != null) {
        Arrays.fill(levels, levelsAt, levelsAt + entries, present);
      }
    } else {
      places =
          ValuePositions.atLevel(
              present, definitions, levels, levelsAt, entries, first, buffers.positions);
    }
    if (places == null || !source.read(values, places, buffers.numbers)) {
      return false;
    }
    if (places.count < entries) {
      places.markNulls(nulls.nulls());
      nulls.addNulls(entries - places.count);
    }
    if (definitionLevels != null) {
      definitionLevels.addAppended(entries);
    }
    return true;
  }
}
