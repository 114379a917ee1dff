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
    // Each value's definition level, and the slots of the child that come before it.
    int starts = 0;
    for (int i = 0; i < entries; i++) {
      starts += isBelow(repetitions[i], repetition + 1);
    }
    if (starts > Buffers.MOST_NUMBERS) {
      return false;
    }
    int[] levels = buffers.levels.ints(starts + 1);
    int[] slots = buffers.numbers.ints(starts + 1);
    int values = 0;
    int slot = 0;
    for (int i = 0; i < entries; i++) {
      levels[values] = definitions[i];
      slots[values] = slot;
      values += isBelow(repetitions[i], repetition + 1);
      slot += isBelow(repetitions[i], repetition + 2);
    }
    slots[values] = slot;
    collection.growTo(values);
    return putRanges(collection, levels, slots, values);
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
