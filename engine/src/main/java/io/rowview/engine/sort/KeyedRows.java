package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.sort.order.CutKey;
import io.rowview.engine.sort.order.OrderKey;
import io.rowview.engine.sort.order.RowOrder;
import io.rowview.engine.source.Sort;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the sorter stores them: their own fields, then the keys that must be computed, then a
 * tiebreak. Of a computed string only the start is stored, as a {@link CutKey}. The tiebreak is the
 * last key. It is twice the row's place in the input, plus one if the fields are kept elsewhere.
 */
final class KeyedRows {
  /** A row with a longer key is not sorted in columns. */
  static final int LONGEST_KEY = 8 << 10;

  final Shape shape;
  final RowOrder order;
  final int fieldCount;
  final int tiebreak;

  private final List<OrderKey> keys = new ArrayList<>();
  private final OrderKey[] stringKeys;
  private final boolean[] isKey;
  private final List<Expression> expressions = new ArrayList<>();

  /** The column of each expression. */
  private final int[] computedAt;

  private final Column[] own;
  private final Column[] single;
  private final InternalRow nullRow = new GenericInternalRow(1);
  private final GetterReader reader = GetterReader.forRows();
  private @Nullable MutableProjection projection;

  KeyedRows(Sort sort) {
    StructType schema = sort.schema();
    fieldCount = schema.length();
    isKey = new boolean[fieldCount];
    for (SortOrder key : sort.order()) {
      Expression bound = Expressions.bind(key.child(), sort.fields());
      Kind kind = Shape.kind(bound.dataType()).orElseThrow();
      int ordinal = bound instanceof BoundReference field ? field.ordinal() : schema.length();
      CutKey cut = null;
      if (ordinal < fieldCount) {
        isKey[ordinal] = true;
      } else {
        int index = expressions.size();
        expressions.add(bound);
        schema = schema.add("key", bound.dataType());
        if (kind == Kind.BYTES) {
          schema = schema.add("missing", DataTypes.IntegerType, false);
          cut = new CutKey(ordinal, row -> stringOf(compute(row), index, ordinal));
        }
      }
      boolean nullsFirst = key.nullOrdering() == NullsFirst$.MODULE$;
      keys.add(new OrderKey(ordinal, kind, !key.isAscending(), nullsFirst, cut));
    }
    computedAt = keys.stream().mapToInt(OrderKey::ordinal).filter(at -> at >= fieldCount).toArray();
    stringKeys = keys.stream().filter(key -> key.kind() == Kind.BYTES).toArray(OrderKey[]::new);
    tiebreak = schema.length();
    keys.add(new OrderKey(tiebreak, Kind.LONG, false, true, null));
    shape = Shape.of(schema.add("tiebreak", DataTypes.LongType, false)).orElseThrow();
    order = new RowOrder(keys);
    own = new Column(shape).children;
    single = new Column(shape).children;
  }

  static long tiebreakOf(long place, boolean keptElsewhere) {
    return 2 * place + (keptElsewhere ? 1 : 0);
  }

  static long placeOf(long tiebreak) {
    return tiebreak >> 1;
  }

  static boolean isKeptElsewhere(long tiebreak) {
    return (tiebreak & 1) != 0;
  }

  int firstKey() {
    return keys.get(0).ordinal();
  }

  /** The same positions, as they are stored. The first has this place in the input. */
  Column[] of(Column[] columns, int from, int to, long firstPlace) {
    Column[] stored = own.clone();
    RowView view = new RowView();
    System.arraycopy(columns, 0, stored, 0, fieldCount);
    for (int i = fieldCount; i < tiebreak; i++) {
      own[i].clear();
      own[i].size = from;
    }
    for (int row = from; computedAt.length > 0 && row < to; row++) {
      appendComputed(view.at(columns, row), own, true);
    }
    long[] tiebreaks = RawArrays.atLeast(own[tiebreak].values, to);
    own[tiebreak].values = tiebreaks;
    for (int row = from; row < to; row++) {
      tiebreaks[row] = tiebreakOf(firstPlace + row - from, false);
    }
    return stored;
  }

  /**
   * One row with nothing but the keys of this one, which holds until the next call. Of a long key
   * it has enough to be compared with any key that is not long.
   */
  Column[] keysOf(InternalRow row, long itsTiebreak) {
    for (Column column : single) {
      column.clear();
    }
    for (int i = 0; i < fieldCount; i++) {
      append(i, isKey[i] ? row : nullRow, isKey[i] ? i : 0, single, LONGEST_KEY + 1);
    }
    if (computedAt.length > 0) {
      appendComputed(row, single, false);
    }
    appendNumber(single[tiebreak], itsTiebreak);
    return single;
  }

  /** The length of the longest string among the keys of these rows, with what was cut off. */
  long longestKey(Column[] columns, int from, int to) {
    long longest = 0;
    for (OrderKey key : stringKeys) {
      Column column = columns[key.ordinal()];
      Column dictionary = column.dictionary;
      long[] missing = key.cut() == null ? null : columns[key.ordinal() + 1].values;
      for (int row = from; row < to; row++) {
        if (!column.isNull(row)) {
          int length =
              dictionary == null ? column.lengths[row] : dictionary.lengths[column.ids[row]];
          longest = Math.max(longest, length + (missing == null ? 0 : missing[row]));
        }
      }
    }
    return longest;
  }

  /** No fewer bytes than a row's keys take in a sample, if none is longer than this. */
  long sampledBytes(long longestKey) {
    return 2L * Long.BYTES * keys.size() + longestKey * stringKeys.length;
  }

  private InternalRow compute(InternalRow row) {
    if (projection == null) {
      // Not before the first row: up to then, a sort beneath this one may round a shared literal.
      projection = Expressions.valuesOf(expressions.stream().map(Expressions::copyOf).toList());
    }
    return projection.apply(row);
  }

  /** A key may be cut only if it can be computed again from the stored fields. */
  private void appendComputed(InternalRow row, Column[] columns, boolean cut) {
    InternalRow values = compute(row);
    for (int i = 0; i < computedAt.length; i++) {
      int at = computedAt[i];
      int missing = append(at, values, i, columns, cut ? CutKey.KEPT_BYTES : LONGEST_KEY + 1);
      if (columns[at].shape.kind() == Kind.BYTES) {
        appendNumber(columns[at + 1], cut ? missing : 0);
      }
    }
  }

  /** Returns how many bytes of a string were left out. */
  private int append(int ordinal, InternalRow source, int index, Column[] columns, int mostBytes) {
    Column column = columns[ordinal];
    if (column.shape.kind() != Kind.BYTES || source.isNullAt(index)) {
      reader.tryAppend(column, source, index, Long.MAX_VALUE);
      return 0;
    }
    UTF8String value = stringOf(source, index, ordinal);
    int length = Math.min(value.numBytes(), mostBytes);
    int at = column.size++;
    column.reserve(column.size);
    column.nulls[at] = 0;
    column.starts[at] = column.claimBytes(length);
    column.lengths[at] = length;
    long target = (long) Platform.BYTE_ARRAY_OFFSET + column.starts[at];
    Platform.copyMemory(value.getBaseObject(), value.getBaseOffset(), column.bytes, target, length);
    return value.numBytes() - length;
  }

  private UTF8String stringOf(InternalRow source, int index, int ordinal) {
    return shape.child(ordinal).isString()
        ? source.getUTF8String(index)
        : UTF8String.fromBytes(source.getBinary(index));
  }

  private static void appendNumber(Column column, long value) {
    column.reserve(column.size + 1);
    column.values[column.size++] = value;
  }
}
