package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.levels.IdEncoder;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;

/** Working space that all leaves on one thread take turns with. */
public final class Scratch {
  /** Values are encoded in blocks that fit the first-level cache. */
  static final int BLOCK = 2048;

  private static final int IDS_BETWEEN_LOOKS = 512;

  final IdEncoder idEncoder = new IdEncoder();
  final long[] converted = new long[BLOCK];

  private final Column gathered = block();
  private final Column decoded = block();
  private final Column recalled = block();
  private byte[] marks = {};

  /** Makes some positions of a column adjacent. */
  Column gather(Column column, int[] positions, int from, int count) {
    gathered.dictionary = column.dictionary;
    if (column.dictionary != null) {
      gather(column.ids, positions, from, count, gathered.ids);
      return gathered;
    }
    return gather(column, positions, from, count, gathered);
  }

  /** Replaces the source's ids by their values. */
  Column decode(Column dictionary, int[] ids, int from, int to) {
    return gather(dictionary, ids, from, to - from, decoded);
  }

  /** Replaces a page's own ids by their values, while a decoded block may still be in use. */
  Column recall(Column dictionary, int[] ids, int from, int to) {
    return gather(dictionary, ids, from, to - from, recalled);
  }

  /**
   * Leaves at the front of {@code ids} each id that occurs there, at least once, and returns how
   * many it left.
   */
  int dropRepeats(int[] ids, int count, int dictionarySize) {
    if (dictionarySize >= count) {
      return count;
    }
    marks = RawArrays.atLeast(marks, dictionarySize);
    byte[] seen = marks;
    // A page mostly shows all of a small dictionary in its first ids, and the rest can add nothing.
    for (int at = 0, unseen = 0; at < count && unseen < dictionarySize; ) {
      for (int end = Math.min(count, at + IDS_BETWEEN_LOOKS); at < end; at++) {
        seen[ids[at]] = 1;
      }
      while (unseen < dictionarySize && seen[unseen] != 0) {
        unseen++;
      }
    }
    int distinct = 0;
    for (int id = 0; id < dictionarySize; id++) {
      ids[distinct] = id;
      distinct += seen[id];
      seen[id] = 0;
    }
    return distinct;
  }

  private static Column gather(Column column, int[] positions, int from, int count, Column into) {
    if (column.shape.kind() == Kind.BYTES) {
      into.bytes = column.bytes;
      gather(column.starts, positions, from, count, into.starts);
      gather(column.lengths, positions, from, count, into.lengths);
    } else {
      gather(column.values, positions, from, count, into.values);
      if (column.shape.kind() == Kind.WIDE_DECIMAL) {
        gather(column.highs, positions, from, count, into.highs);
      }
    }
    return into;
  }

  private static void gather(int[] source, int[] positions, int from, int count, int[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = source[positions[from + i]];
    }
  }

  private static void gather(long[] source, int[] positions, int from, int count, long[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = source[positions[from + i]];
    }
  }

  /** A block has the arrays of every kind, and its reader knows which to use. */
  private static Column block() {
    Column column = new Column(new Shape(Kind.NULL, DataTypes.NullType, false, List.of()));
    column.ids = new int[BLOCK];
    column.values = new long[BLOCK];
    column.highs = new long[BLOCK];
    column.starts = new int[BLOCK];
    column.lengths = new int[BLOCK];
    return column;
  }
}
