package io.rowview.engine.sort;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.testing.RandomData;

/** Gives string columns a dictionary, as a Parquet scan does until its file's writer gave up. */
final class Dictionaries {
  private Dictionaries() {}

  static RowSink before(RowSink sink, RandomData data) {
    int[] rowsLeft = {data.oneOf(0, 200, 3000, Integer.MAX_VALUE)};
    return RowSink.of(
        (columns, from, to) -> {
          Column[] shown = columns.clone();
          for (int i = 0; i < shown.length && rowsLeft[0] > 0; i++) {
            if (shown[i].shape.kind() == Kind.BYTES && shown[i].dictionary == null) {
              shown[i] = encode(shown[i], from, to);
            }
          }
          rowsLeft[0] -= to - from;
          sink.write(shown, from, to);
        },
        sink::write);
  }

  private static Column encode(Column plain, int from, int to) {
    BytesDictionary values = new BytesDictionary();
    Column encoded = new Column(plain.shape);
    encoded.hasNulls = plain.hasNulls;
    encoded.nulls = plain.nulls;
    encoded.ids = new int[to];
    for (int row = from; row < to; row++) {
      if (!plain.isNull(row)) {
        encoded.ids[row] = values.idOf(plain.bytes, plain.starts[row], plain.lengths[row]);
      }
    }
    Column entries = new Column(plain.shape);
    entries.bytes = values.bytes();
    entries.starts = values.starts();
    entries.lengths = values.lengths();
    entries.size = values.size();
    encoded.dictionary = entries;
    return encoded;
  }
}
