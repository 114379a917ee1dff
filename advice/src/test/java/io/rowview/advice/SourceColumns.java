package io.rowview.advice;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.LongDictionary;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.testing.Batches;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * Shows gathered values as a scan might: with garbage under nulls, and some of them behind
 * dictionaries that grow, last for several batches and are then replaced.
 */
public final class SourceColumns {
  private record Strings(Column entries, BytesDictionary ids) {}

  private record Numbers(Column entries, LongDictionary ids) {}

  private final IdentityHashMap<Column, Numbers> ofNumbers = new IdentityHashMap<>();
  private final IdentityHashMap<Column, Strings> dictionaries = new IdentityHashMap<>();
  private final Random random;

  private SourceColumns(Random random) {
    this.random = random;
  }

  /** Hands over rows, plain columns and dictionary columns in turn, in pieces of any size. */
  public static void feed(
      StructType schema, List<InternalRow> rows, Random random, RowSink encoder) {
    SourceColumns source = new SourceColumns(random);
    RowGatherer gatherer =
        new RowGatherer(
            Shape.of(schema).orElseThrow(),
            RowSink.of(
                (columns, from, to) -> {
                  Column[] shown = Arrays.stream(columns).map(source::like).toArray(Column[]::new);
                  int cut = from + random.nextInt(to - from + 1);
                  encoder.write(shown, from, cut);
                  encoder.write(shown, cut, to);
                },
                encoder::write),
            Batches.budget());
    for (int from = 0, to; from < rows.size(); from = to) {
      to = Math.min(rows.size(), from + 1 + random.nextInt(1 << random.nextInt(13)));
      rows.subList(from, to).forEach(random.nextInt(4) == 0 ? encoder::write : gatherer::add);
      gatherer.flush();
    }
  }

  private Column like(Column column) {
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
    Kind kind = column.shape.kind();
    if (kind.isFixed() && kind != Kind.BOOLEAN && random.nextInt(3) > 0) {
      encodeNumbers(column, shown);
    } else if (kind == Kind.BYTES && random.nextInt(5) > 0) {
      encodeStrings(column, shown);
    }
    return shown;
  }

  private void encodeNumbers(Column column, Column shown) {
    if (random.nextInt(8) == 0) {
      ofNumbers.remove(column);
    }
    Numbers numbers =
        ofNumbers.computeIfAbsent(
            column, unused -> new Numbers(new Column(column.shape), new LongDictionary()));
    LongDictionary ids = numbers.ids();
    Arrays.setAll(
        shown.ids, i -> column.isNull(i) ? Integer.MAX_VALUE : ids.idOf(column.values[i]));
    Column entries = numbers.entries();
    entries.size = ids.size();
    entries.values = ids.keys();
    shown.dictionary = entries;
    shown.values = new long[0];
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
