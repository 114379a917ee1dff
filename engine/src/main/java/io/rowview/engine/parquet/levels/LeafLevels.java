package io.rowview.engine.parquet.levels;

import io.rowview.engine.column.Column;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.parquet.pieces.PageCutters;

/**
 * Writes one leaf's levels, and finds the positions of its values.
 *
 * <p>parquet-java's record consumer holds back the nulls of a missing group until that group next
 * appears, or until the next page check. A row-group check does not count them, so they are held
 * back here too: they are the last entries, as far back as they end above the leaf's own group and
 * their levels never rise.
 */
public final class LeafLevels {
  private final LevelWriter repetitions;
  private final LevelWriter definitions;
  private final int maxRepetition;
  private final int maxDefinition;
  private final int groupDefinition;

  private final boolean holdsNullsBack;
  private int heldBack;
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
  public int write(Entries entries, Column column, boolean heedNulls, Selection selection) {
    int count = entries.count;
    boolean nulls = heedNulls && column.hasNulls;
    if (entries.dense && !nulls) {
      selection.dense = true;
      selection.first = entries.first;
      selection.count = count;
    } else {
      selection.reserve(count);
      selection.count =
          entries.dense
              ? selectRows(entries.first, count, column.nulls, selection)
              : nulls
                  ? selectNullable(entries.slots, count, column.nulls, selection)
                  : select(entries.slots, count, selection);
    }
    if (maxRepetition > 0) {
      repetitions.add(entries.repetitions, count);
    }
    if (maxDefinition > 0) {
      addDefinitions(selection, count);
    }
    encode();
    return count;
  }

  /** At most the entries held back, a partial group, and as many again for an open run. */
  public int unencoded() {
    return heldBack + 2 * HybridOutput.GROUP;
  }

  /** What parquet-java does before each page check. */
  public void releaseHeldNulls() {
    if (heldBack > 0) {
      heldBack = 0;
      encode();
    }
  }

  public void startChunk(PageCutters cutters, boolean withLength) {
    heldBack = 0;
    repetitions.startChunk(cutters, withLength);
    definitions.startChunk(cutters, withLength);
  }

  private void addDefinitions(Selection selection, int count) {
    if (selection.count == count) {
      definitions.addRun(maxDefinition, count);
      heldBack = 0;
    } else {
      definitions.add(selection.definitions, count);
      if (holdsNullsBack) {
        holdBack(selection.definitions, count);
      }
    }
  }

  private void encode() {
    if (maxRepetition > 0) {
      repetitions.encodeAllBut(heldBack);
    }
    if (maxDefinition > 0) {
      definitions.encodeAllBut(heldBack);
    }
  }

  private void holdBack(byte[] levels, int count) {
    int start = count;
    int floor = 0;
    while (start > 0 && levels[start - 1] < groupDefinition && levels[start - 1] >= floor) {
      floor = levels[--start];
    }
    boolean joins = start == 0 && lastHeldLevel >= floor;
    heldBack = count - start + (joins ? heldBack : 0);
    lastHeldLevel = levels[count - 1];
  }

  private int selectRows(int first, int count, byte[] nulls, Selection selection) {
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

  private int select(int[] slots, int count, Selection selection) {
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

  private int selectNullable(int[] slots, int count, byte[] nulls, Selection selection) {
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
