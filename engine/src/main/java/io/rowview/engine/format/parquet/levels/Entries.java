package io.rowview.engine.format.parquet.levels;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries that every leaf beneath some node will write for a slice of rows, as far as the
 * node's ancestors decide them. Each is either a position in the node's column, or has ended in a
 * null or an empty list and knows its definition level.
 *
 * <p>A node derives its children's entries into the object one step deeper, so a schema needs as
 * many of these as it has steps.
 */
public final class Entries {
  int count;

  /** If true, the entries are the positions from {@link #first} on, and there are no slots. */
  boolean dense;

  int first;

  /** A position, or the complement of a definition level. */
  int[] slots = {};

  /** Repetition levels; meaningless outside any list. */
  byte[] repetitions = {};

  /** If true, most entries have ended, and {@link #open} has the indexes of the others. */
  boolean listed;

  int[] open = {};
  int openCount;

  /** The definition level of each entry that has ended, if the others are listed. */
  byte[] endedLevels = {};

  private int[] ownSlots = {};
  private byte[] ownRepetitions = {};
  private @Nullable Entries deeper;

  public void setRows(int from, int to) {
    count = to - from;
    dense = true;
    listed = false;
    first = from;
  }

  /** Part of one row: positions from 0 on, of which all but the first repeat at the later level. */
  public void setSlice(int positions, int firstRepetition, int laterRepetition) {
    setRows(0, positions);
    ownRepetitions = RawArrays.atLeast(ownRepetitions, positions);
    repetitions = ownRepetitions;
    Arrays.fill(repetitions, 1, positions, (byte) laterRepetition);
    repetitions[0] = (byte) firstRepetition;
  }

  /** These entries, with those where the column is null ended at this level. */
  public Entries withoutNulls(Column column, int nullLevel) {
    if (!column.hasNulls) {
      return this;
    }
    Entries next = alike();
    int[] result = next.slots;
    byte[] nulls = column.nulls;
    int ended = ~nullLevel;
    if (dense) {
      for (int i = 0, position = first; i < count; i++, position++) {
        result[i] = position ^ ((position ^ ended) & -nulls[position]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        int slot = slots[i];
        result[i] = slot < 0 ? slot : slot ^ ((slot ^ ended) & -nulls[slot]);
      }
    }
    return next;
  }

  /** The entries of a struct's fields, where these are the entries of structs that are not null. */
  public Entries fields(Column struct) {
    if (!struct.sparse) {
      return this;
    }
    Entries next = alike();
    int[] result = next.slots;
    for (int i = 0; i < count; i++) {
      int slot = dense ? first + i : slots[i];
      result[i] = slot < 0 ? slot : struct.starts[slot];
    }
    return next;
  }

  /** Spares many leaves the same search for the few entries that have not ended. */
  public void listIfMostHaveEnded() {
    if (dense || listed) {
      return;
    }
    open = RawArrays.atLeast(open, count);
    endedLevels = RawArrays.atLeast(endedLevels, count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      endedLevels[i] = (byte) ~slots[i];
      open[found] = i;
      found += ~slots[i] >>> 31;
    }
    openCount = found;
    listed = found < count / 2;
  }

  /** Whether the column is null at any of these entries. */
  public boolean meetsNull(Column column) {
    for (int i = 0; column.hasNulls && i < count; i++) {
      int slot = dense ? first + i : slots[i];
      if (slot >= 0 && column.nulls[slot] != 0) {
        return true;
      }
    }
    return false;
  }

  /** The entries of a list's elements, where these are the entries of lists that are not null. */
  public Entries elements(Column list, int emptyLevel, int repetitionLevel) {
    if (dense && followOneAnother(list)) {
      return adjacentElements(list, repetitionLevel);
    }
    int[] starts = list.starts;
    int[] lengths = list.lengths;
    Entries next = deeper();
    next.allocate(countElements(lengths));
    int[] result = next.slots;
    byte[] levels = next.repetitions;
    Arrays.fill(levels, 0, next.count, (byte) repetitionLevel);
    boolean outermost = repetitionLevel == 1;
    for (int i = 0, at = 0; i < count; i++) {
      levels[at] = outermost ? 0 : repetitions[i];
      int slot = dense ? first + i : slots[i];
      if (slot < 0) {
        result[at++] = slot;
        continue;
      }
      int start = starts[slot];
      int length = lengths[slot];
      // Most lists are short: four stores that the next list overwrites beat a loop's lost branch.
      result[at] = start ^ ((start ^ ~emptyLevel) & ((length - 1) >> 31));
      result[at + 1] = start + 1;
      result[at + 2] = start + 2;
      result[at + 3] = start + 3;
      for (int element = 4; element < length; element++) {
        result[at + element] = start + element;
      }
      at += Math.max(1, length);
    }
    return next;
  }

  /** An empty list is one entry, and so is an entry that has ended. */
  private int countElements(int[] lengths) {
    if (lengths.length == 0) {
      return count;
    }
    long total = 0;
    for (int i = 0; i < count; i++) {
      int slot = dense ? first + i : slots[i];
      int open = ~(slot >> 31);
      total += Math.max(1, lengths[slot & open] & open);
    }
    return Math.toIntExact(total);
  }

  /** Whether these dense lists each have elements, and each starts where the last one ends. */
  private boolean followOneAnother(Column list) {
    int end = count == 0 ? 0 : list.starts[first];
    for (int i = first; i < first + count; i++) {
      if (list.lengths[i] <= 0 || list.starts[i] != end) {
        return false;
      }
      end += list.lengths[i];
    }
    return count > 0;
  }

  private Entries adjacentElements(Column list, int repetitionLevel) {
    int[] starts = list.starts;
    int last = first + count - 1;
    Entries next = deeper();
    next.setRows(starts[first], starts[last] + list.lengths[last]);
    next.ownRepetitions = RawArrays.atLeast(next.ownRepetitions, next.count);
    next.repetitions = next.ownRepetitions;
    byte[] levels = next.repetitions;
    Arrays.fill(levels, 0, next.count, (byte) repetitionLevel);
    for (int i = 0; i < count; i++) {
      levels[starts[first + i] - next.first] = repetitionLevel == 1 ? 0 : repetitions[i];
    }
    return next;
  }

  public long retainedBytes() {
    return 4L * ownSlots.length
        + 4L * open.length
        + endedLevels.length
        + ownRepetitions.length
        + (deeper == null ? 0 : deeper.retainedBytes());
  }

  private void allocate(int entries) {
    count = entries;
    dense = false;
    listed = false;
    ownSlots = RawArrays.atLeast(ownSlots, entries + 3);
    ownRepetitions = RawArrays.atLeast(ownRepetitions, entries);
    slots = ownSlots;
    repetitions = ownRepetitions;
  }

  /**
   * As many entries one step deeper, with the same repetition levels and slots yet to be filled.
   */
  private Entries alike() {
    Entries next = deeper();
    next.count = count;
    next.dense = false;
    next.listed = false;
    next.repetitions = repetitions;
    next.ownSlots = RawArrays.atLeast(next.ownSlots, count);
    next.slots = next.ownSlots;
    return next;
  }

  private Entries deeper() {
    if (deeper == null) {
      deeper = new Entries();
    }
    return deeper;
  }
}
