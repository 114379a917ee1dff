package io.rowview.advice.orc;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Random;

/**
 * Shows gathered values as a scan might: with garbage under nulls, and some of them behind
 * dictionaries that grow, last for several batches and are then replaced.
 */
final class SourceColumns {
  private record Strings(Column entries, BytesDictionary ids) {}

  private final IdentityHashMap<Column, Strings> dictionaries = new IdentityHashMap<>();
  private final Random random;

  SourceColumns(Random random) {
    this.random = random;
  }

  Column like(Column column) {
    Column shown = new Column(column.shape);
    int positions = column.nulls.length;
    shown.hasNulls = column.hasNulls;
    shown.nulls = column.nulls;
    shown.values = column.values;
    shown.highs = column.highs;
    shown.bytes = column.bytes;
    shown.starts = column.starts;
    shown.sparse = column.sparse;
    shown.lengths = new int[column.lengths.length];
    Arrays.setAll(shown.lengths, i -> column.isNull(i) ? Integer.MAX_VALUE : column.lengths[i]);
    Arrays.setAll(shown.children, i -> like(column.children[i]));
    shown.ids = new int[positions];
    if (column.shape.kind().isFixed() && random.nextBoolean()) {
      shown.dictionary = new Column(column.shape);
      shown.dictionary.size = positions;
      shown.dictionary.values = column.values;
      shown.values = new long[0];
      Arrays.setAll(shown.ids, i -> column.isNull(i) ? Integer.MAX_VALUE : i);
    } else if (column.shape.kind() == Kind.BYTES && random.nextInt(5) > 0) {
      encodeStrings(column, shown);
    }
    return shown;
  }

  private void encodeStrings(Column column, Column shown) {
    if (random.nextInt(8) == 0) {
      dictionaries.remove(column);
    }
    Strings strings =
        dictionaries.computeIfAbsent(
            column, unused -> new Strings(new Column(column.shape), new BytesDictionary()));
    BytesDictionary ids = strings.ids();
    for (int i = 0; i < shown.ids.length; i++) {
      // Positions beyond those in use hold stale ranges.
      boolean readable =
          !column.isNull(i) && column.starts[i] + column.lengths[i] <= column.bytes.length;
      shown.ids[i] =
          readable
              ? ids.idOf(column.bytes, column.starts[i], column.lengths[i])
              : Integer.MAX_VALUE;
    }
    Column entries = strings.entries();
    entries.size = ids.size();
    entries.bytes = ids.bytes();
    entries.starts = ids.starts();
    entries.lengths = ids.lengths();
    shown.dictionary = entries;
    shown.bytes = new byte[0];
  }
}
