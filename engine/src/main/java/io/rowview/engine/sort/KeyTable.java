package io.rowview.engine.sort;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct keys of rows in order of first appearance. */
final class KeyTable {
  /** The id of a key that the table has no room for. It will never have. */
  static final int NO_ROOM = -1;

  private static final int UNKNOWN = -2;

  private final List<Expression> keys;
  private final long mostBytes;
  private final UnsafeProjection projection;
  private final BytesDictionary table = new BytesDictionary();
  private final RowView view = new RowView();

  /** The field that is the whole key, or -1. */
  private final int onlyField;

  private final boolean isFixed;
  private final UnsafeRow known = new UnsafeRow(1);

  private @Nullable Column dictionary;
  private int[] idOfEntry = {};
  private boolean hasRefused;
  private int latestId = UNKNOWN;

  KeyTable(List<Expression> keys, long mostBytes) {
    this.mostBytes = mostBytes;
    this.keys = keys;
    this.projection = Expressions.projection(keys);
    this.onlyField =
        keys.size() == 1 && keys.get(0) instanceof BoundReference field ? field.ordinal() : -1;
    this.isFixed = onlyField >= 0 && Shape.kind(keys.get(0).dataType()).orElseThrow().isFixed();
  }

  int size() {
    return table.size();
  }

  long retainedBytes() {
    return table.retainedBytes();
  }

  int idOf(InternalRow row) {
    if (row instanceof UnsafeRow unsafe && latestId >= 0 && hasKeyOf(latestId, unsafe)) {
      return latestId;
    }
    UnsafeRow key = projection.apply(row);
    int start = (int) (key.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
    int length = key.getSizeInBytes();
    boolean fits = (long) table.byteCount() + length <= mostBytes;
    hasRefused |= !fits;
    int id = table.idOf((byte[]) key.getBaseObject(), start, length, fits);
    latestId = onlyField < 0 ? UNKNOWN : id;
    return id;
  }

  /** After a shuffle, a row mostly has the key of the one before it. */
  private boolean hasKeyOf(int id, UnsafeRow row) {
    key(id, known);
    if (row.isNullAt(onlyField) || known.isNullAt(0)) {
      return false;
    }
    long ours = known.getLong(0);
    long theirs = row.getLong(onlyField);
    if (isFixed) {
      return ours == theirs;
    }
    // The word of any other value holds its offset above its size.
    int size = (int) ours;
    return size == (int) theirs
        && ByteArrayMethods.arrayEquals(
            known.getBaseObject(),
            known.getBaseOffset() + (ours >> Integer.SIZE),
            row.getBaseObject(),
            row.getBaseOffset() + (theirs >> Integer.SIZE),
            size);
  }

  /** If false, no row has got {@link #NO_ROOM}. */
  boolean isFull() {
    return hasRefused;
  }

  /** A signed number that never contradicts the order of rows. */
  long prefixOf(InternalRow row) {
    UnsafeRow key = projection.apply(row);
    boolean isBytes = Shape.kind(keys.get(0).dataType()).orElseThrow() == Kind.BYTES;
    return Long.MIN_VALUE ^ (isBytes && !key.isNullAt(0) ? key.getUTF8String(0).getPrefix() : 0);
  }

  /** Stores the ids from 0 on. A key that comes as a dictionary's id is looked up only once. */
  void idsOf(Column[] columns, int from, int to, int[] ids) {
    Column entries = onlyField < 0 ? null : columns[onlyField].dictionary;
    if (entries == null) {
      for (int row = from; row < to; row++) {
        ids[row - from] = idOf(view.at(columns, row));
      }
      return;
    }
    if (entries != dictionary || idOfEntry.length <= entries.size) {
      dictionary = entries;
      idOfEntry = new int[entries.size + 1];
      Arrays.fill(idOfEntry, UNKNOWN);
    }
    Column key = columns[onlyField];
    int[] known = idOfEntry;
    for (int row = from; row < to; row++) {
      int entry = key.isNull(row) ? 0 : key.ids[row] + 1;
      if (known[entry] == UNKNOWN) {
        known[entry] = idOf(view.at(columns, row));
      }
      ids[row - from] = known[entry];
    }
  }

  /** All ids, in Spark's order of their keys. */
  int[] sorted() {
    if (size() < 2) {
      return new int[size()];
    }
    BaseOrdering ordering = Expressions.ascending(keys);
    UnsafeRow left = new UnsafeRow(keys.size());
    UnsafeRow right = new UnsafeRow(keys.size());
    return IntStream.range(0, size())
        .boxed()
        .sorted((one, other) -> ordering.compare(key(one, left), key(other, right)))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  boolean startsWithNull(int id) {
    return key(id, new UnsafeRow(keys.size())).isNullAt(0);
  }

  private InternalRow key(int id, UnsafeRow row) {
    row.pointTo(
        table.bytes(), (long) Platform.BYTE_ARRAY_OFFSET + table.starts()[id], table.lengths()[id]);
    return row;
  }
}
