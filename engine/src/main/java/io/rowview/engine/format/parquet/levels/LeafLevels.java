package io.rowview.engine.format.parquet.levels;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.memory.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Writes one leaf's levels, and finds the positions of its values.
 *
 * <p>parquet-java's record consumer holds back the nulls of a missing group until that group next
 * appears, or until the next page check. A row-group check does not count them, so their bytes are
 * left out of the size here too. They are the last entries, as far back as they end above the
 * leaf's own group and their levels never rise.
 */
public final class LeafLevels {
  private final LevelWriter repetitions;
  private final LevelWriter definitions;
  private final int maxRepetition;
  private final int maxDefinition;
  private final int groupDefinition;

  private final boolean holdsNullsBack;
  private boolean holding;
  private int lastHeldLevel;

  /** The group's definition level is the leaf's own if the leaf is required, else one less. */
  public LeafLevels(
      int maxRepetition,
      int maxDefinition,
      int groupDefinition,
      boolean holdsNullsBack,
      Budget budget) {
    this.holdsNullsBack = holdsNullsBack;
    this.repetitions = new LevelWriter(maxRepetition, budget);
    this.definitions = new LevelWriter(maxDefinition, budget);
    this.maxRepetition = maxRepetition;
    this.maxDefinition = maxDefinition;
    this.groupDefinition = groupDefinition;
  }

  public LevelWriter repetitions() {
    return repetitions;
  }

  public LevelWriter definitions() {
    return definitions;
  }

  /** Returns the number of entries written. */
  public int write(Entries entries, Column column, boolean heedNulls, PresentValues selection) {
    int count = entries.count;
    boolean nulls = heedNulls && column.hasNulls;
    if (entries.dense && !nulls) {
      selection.dense = true;
      selection.first = entries.first;
      selection.count = count;
    } else {
      selection.reserve(count);
      selection.count = select(entries, nulls ? column.nulls : null, selection);
    }
    if (selection.count == count) {
      releaseHeldNulls();
      addRepetitions(entries, 0, count);
      if (maxDefinition > 0) {
        definitions.addRun(maxDefinition, count);
      }
    } else {
      addWithGaps(entries, selection.definitions);
    }
    return count;
  }

  /** The bytes that the size leaves out. */
  public int heldBytes() {
    return repetitions.heldBytes() + definitions.heldBytes();
  }

  /** What parquet-java does before each page check. */
  public void releaseHeldNulls() {
    holding = false;
    repetitions.release();
    definitions.release();
  }

  public void startChunk(PageCutters cutters, boolean withLength) {
    holding = false;
    repetitions.startChunk(cutters, withLength);
    definitions.startChunk(cutters, withLength);
  }

  private void addWithGaps(Entries entries, byte[] levels) {
    int count = entries.count;
    int firstHeld = holdsNullsBack ? firstHeld(levels, count) : count;
    if (!holding || firstHeld > 0 || lastHeldLevel < levels[0]) {
      releaseHeldNulls();
      add(entries, levels, 0, firstHeld);
      if (firstHeld == count) {
        return;
      }
      holding = true;
      repetitions.holdBack();
      definitions.holdBack();
    }
    add(entries, levels, firstHeld, count);
    lastHeldLevel = levels[count - 1];
  }

  private void add(Entries entries, byte[] levels, int from, int to) {
    addRepetitions(entries, from, to);
    if (maxDefinition > 0) {
      definitions.add(levels, from, to);
    }
  }

  private void addRepetitions(Entries entries, int from, int to) {
    if (maxRepetition > 0) {
      repetitions.add(entries.repetitions, from, to);
    }
  }

  private int firstHeld(byte[] levels, int count) {
    int start = count;
    int floor = 0;
    while (start > 0 && levels[start - 1] < groupDefinition && levels[start - 1] >= floor) {
      floor = levels[--start];
      while (start >= Long.BYTES
          && RawArrays.getLong(levels, start - Long.BYTES) == floor * LevelWriter.EACH_BYTE) {
        start -= Long.BYTES;
      }
    }
    return start;
  }

  /** Entries that are dense have nulls. Returns the number of values. */
  private int select(Entries entries, byte @Nullable [] nulls, PresentValues selection) {
    if (entries.listed) {
      return selectListed(entries, nulls, selection);
    }
    if (nulls == null) {
      return selectSlots(entries.slots, entries.count, selection);
    }
    return entries.dense
        ? selectRows(entries.first, entries.count, nulls, selection)
        : selectNullable(entries.slots, entries.count, nulls, selection);
  }

  private int selectListed(Entries entries, byte @Nullable [] nulls, PresentValues selection) {
    System.arraycopy(entries.endedLevels, 0, selection.definitions, 0, entries.count);
    int values = 0;
    for (int i = 0; i < entries.openCount; i++) {
      int entry = entries.open[i];
      int position = entries.slots[entry];
      int isNull = nulls == null ? 0 : nulls[position];
      selection.definitions[entry] = (byte) (isNull == 0 ? maxDefinition : groupDefinition);
      selection.positions[values] = position;
      values += 1 - isNull;
    }
    return values;
  }

  private int selectRows(int first, int count, byte[] nulls, PresentValues selection) {
    int[] positions = selection.positions;
    byte[] levels = selection.definitions;
    int present = maxDefinition;
    int step = maxDefinition - groupDefinition;
    int values = 0;
    for (int i = 0; i < count; i++) {
      int isNull = nulls[first + i];
      levels[i] = (byte) (present - (isNull & step));
      positions[values] = first + i;
      values += 1 - isNull;
    }
    return values;
  }

  private int selectSlots(int[] slots, int count, PresentValues selection) {
    int[] positions = selection.positions;
    byte[] levels = selection.definitions;
    int present = maxDefinition;
    int values = 0;
    for (int i = 0; i < count; i++) {
      int slot = slots[i];
      int ended = slot >> 31;
      levels[i] = (byte) ((~slot & ended) | (present & ~ended));
      positions[values] = slot;
      values += 1 + ended;
    }
    return values;
  }

  private int selectNullable(int[] slots, int count, byte[] nulls, PresentValues selection) {
    int[] positions = selection.positions;
    byte[] levels = selection.definitions;
    int present = maxDefinition;
    int step = maxDefinition - groupDefinition;
    int values = 0;
    for (int i = 0; i < count; i++) {
      int slot = slots[i];
      int ended = slot >> 31;
      int isNull = nulls[slot & ~ended];
      levels[i] = (byte) ((~slot & ended) | ((present - (isNull & step)) & ~ended));
      positions[values] = slot;
      values += (1 - isNull) & ~ended;
    }
    return values;
  }
}
