package io.rowview.engine.spill.segment;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.LongDictionary;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import org.jspecify.annotations.Nullable;

/**
 * One leaf's dictionary for a whole task, which takes in the dictionaries of its sources. Segments
 * then hold two bytes a value, and the encoder maps ids without touching values.
 */
final class SharedDictionary {
  enum Holds {
    NOTHING,
    IDS,
    VALUES
  }

  private static final int MOST_ENTRIES = 1 << Character.SIZE;

  /** What the node has held in the latest segment that had it. */
  Holds holds = Holds.NOTHING;

  private final Column entries;
  private final long mostBytes;
  private final Budget budget;
  private final LongDictionary longs = new LongDictionary();
  private final BytesDictionary strings = new BytesDictionary();
  private @Nullable Column source;
  private char @Nullable [] translation;

  SharedDictionary(Shape shape, long mostBytes, Budget budget) {
    this.budget = budget.part();
    this.entries = new Column(shape);
    this.mostBytes = mostBytes;
  }

  /** No other thread may read it while segments are being written. */
  Column entries() {
    return entries;
  }

  private long retainedBytes() {
    return longs.retainedBytes() + strings.retainedBytes();
  }

  /** Our id for each of a source's, or nothing if they do not all fit. */
  char @Nullable [] translate(Column dictionary) {
    if (dictionary != source || (translation != null && translation.length < dictionary.size)) {
      source = dictionary;
      translation = dictionary.size > MOST_ENTRIES ? null : takeIn(dictionary);
      entries.values = longs.keys();
      entries.bytes = strings.bytes();
      entries.starts = strings.starts();
      entries.lengths = strings.lengths();
      entries.size = longs.size() + strings.size();
    }
    return translation;
  }

  private char @Nullable [] takeIn(Column dictionary) {
    char[] ids = new char[Math.max(1, dictionary.size)];
    if (dictionary == entries) {
      for (int i = 0; i < ids.length; i++) {
        ids[i] = (char) i;
      }
      return ids;
    }
    boolean isBytes = entries.shape.kind() == Kind.BYTES;
    for (int i = 0; i < dictionary.size; i++) {
      long entry = isBytes ? dictionary.lengths[i] : 0;
      long needed = retainedBytes() + entry + (long) Character.BYTES * ids.length;
      if (longs.size() + strings.size() == MOST_ENTRIES
          || needed > mostBytes
          || !budget.tryHold(needed)) {
        return null;
      }
      ids[i] =
          (char)
              (isBytes
                  ? strings.idOf(dictionary.bytes, dictionary.starts[i], dictionary.lengths[i])
                  : longs.idOf(dictionary.values[i]));
    }
    return ids;
  }
}
