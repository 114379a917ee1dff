package io.rowview.engine.decode;

import org.jspecify.annotations.Nullable;

/**
 * Works out the nulls and ranges of a struct, list or map from the levels of one leaf beneath it.
 *
 * @param repetitions absent if the leaf is in no list or map
 * @param repetition a level up to this one begins a new value of the node
 * @param definition a level below this one is a null
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Assembly(
    int @Nullable [] repetitions, int[] definitions, int entries, int repetition, int definition) {
  /** From this length on, a lost branch for each collection costs less than a store per entry. */
  private static final int LONG_COLLECTION = 16;

  public void fillStruct(ScanVector struct) {
    struct.reserve(entries);
    byte[] nulls = struct.nulls();
    int values = 0;
    int nullCount = 0;
    if (repetitions == null) {
      for (; values < entries; values++) {
        int isNull = isBelow(definitions[values], definition);
        nulls[values] = (byte) isNull;
        nullCount += isNull;
      }
    } else {
      for (int i = 0, end = afterLastStart(repetitions); i < end; i++) {
        int begins = isBelow(repetitions[i], repetition + 1);
        int isNull = isBelow(definitions[i], definition);
        nulls[values] = (byte) isNull;
        nullCount += isNull & begins;
        values += begins;
      }
    }
    struct.addNulls(nullCount);
    struct.addAppended(values);
  }

  /**
   * Returns false, with nothing changed, if the vector or the levels are not a collection's, or if
   * the collections are too many.
   */
  public boolean fillCollection(ScanVector collection, Buffers buffers) {
    if (repetitions == null || entries == 0 || repetitions[0] > repetition) {
      return false;
    }
    int values = countBelow(repetitions, repetition + 1);
    if (values > Buffers.MOST_NUMBERS) {
      return false;
    }
    // Each value's definition level, and the slots of the child that come before it.
    int[] levels = buffers.levels.ints(values + 1);
    int[] slots = buffers.numbers.ints(values + 1);
    int allSlots = countBelow(repetitions, repetition + 2);
    if (allSlots == entries) {
      findStarts(repetitions, values, slots);
      for (int i = 0; i < values; i++) {
        levels[i] = definitions[slots[i]];
      }
    } else {
      for (int i = 0, value = 0, slot = 0; i < entries; i++) {
        levels[value] = definitions[i];
        slots[value] = slot;
        value += isBelow(repetitions[i], repetition + 1);
        slot += isBelow(repetitions[i], repetition + 2);
      }
    }
    slots[values] = allSlots;
    collection.growTo(values);
    return putRanges(collection, levels, slots, values);
  }

  private int countBelow(int[] levels, int bound) {
    int count = 0;
    for (int i = 0; i < entries; i++) {
      count += isBelow(levels[i], bound);
    }
    return count;
  }

  /** Lists the entries that begin one of this many values. */
  private void findStarts(int[] levels, int values, int[] starts) {
    if (values < entries / LONG_COLLECTION) {
      for (int i = 0, found = 0; i < entries; i++) {
        if (levels[i] <= repetition) {
          starts[found++] = i;
        }
      }
      return;
    }
    for (int i = 0, found = 0; i < entries; i++) {
      starts[found] = i;
      found += isBelow(levels[i], repetition + 1);
    }
  }

  /** A null or empty collection takes one slot of the child, and an empty one starts behind it. */
  private boolean putRanges(ScanVector collection, int[] levels, int[] slots, int values) {
    int[] starts = collection.starts();
    int[] lengths = collection.lengths();
    if (starts == null || lengths == null) {
      return false;
    }
    byte[] nulls = collection.nulls();
    int nullCount = 0;
    for (int i = 0, offset = 0; i < values; i++) {
      int isNull = isBelow(levels[i], definition);
      int hasNone = isBelow(levels[i], definition + 1);
      int length = (slots[i + 1] - slots[i]) & (hasNone - 1);
      offset += hasNone;
      nulls[i] = (byte) isNull;
      starts[i] = (starts[i] & -isNull) | (offset & (isNull - 1));
      lengths[i] = (lengths[i] & -isNull) | length;
      offset += length;
      nullCount += isNull;
    }
    collection.addNulls(nullCount);
    collection.addAppended(values);
    return true;
  }

  /** Later entries would leave a flag behind the last value. */
  private int afterLastStart(int[] levels) {
    int end = entries;
    while (end > 0 && levels[end - 1] > repetition) {
      end--;
    }
    return end;
  }

  /** 1 or 0, without a branch. Levels are small and not negative. */
  private static int isBelow(int level, int bound) {
    return (level - bound) >>> 31;
  }
}
