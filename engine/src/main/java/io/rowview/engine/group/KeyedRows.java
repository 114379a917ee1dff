package io.rowview.engine.group;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Memory;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.order.OrderKey;
import io.rowview.engine.order.RowOrder;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the sorter stores them: their own fields, then the keys that must be computed, then a
 * ticket. No two rows have the same ticket, and it is the last key.
 */
final class KeyedRows {
  final Shape shape;
  final RowOrder order;
  final int fieldCount;
  final int ticket;

  private final List<OrderKey> keys = new ArrayList<>();
  private final @Nullable UnsafeProjection computed;
  private final Column[] own;
  private final Column[] stored;
  private final GetterReader reader = GetterReader.forRows();
  private final RowView view = new RowView();
  private long nextTicket;

  KeyedRows(Sort sort) {
    StructType schema = sort.schema();
    fieldCount = schema.length();
    List<Expression> expressions = new ArrayList<>();
    for (SortOrder key : sort.order()) {
      Expression bound = Expressions.bind(key.child(), sort.fields());
      int ordinal = bound instanceof BoundReference field ? field.ordinal() : schema.length();
      if (ordinal == schema.length()) {
        expressions.add(bound);
        schema = schema.add("key", bound.dataType());
      }
      Kind kind = Shape.kind(bound.dataType()).orElseThrow();
      keys.add(
          new OrderKey(
              ordinal, kind, !key.isAscending(), key.nullOrdering() == NullsFirst$.MODULE$));
    }
    ticket = schema.length();
    keys.add(new OrderKey(ticket, Kind.LONG, false, true));
    shape = Shape.of(schema.add("ticket", DataTypes.LongType, false)).orElseThrow();
    order = new RowOrder(keys);
    computed = expressions.isEmpty() ? null : Expressions.projection(expressions);
    own = new Column(shape).children;
    stored = own.clone();
  }

  int firstKey() {
    return keys.get(0).ordinal();
  }

  /** The same positions, as they are stored. */
  Column[] of(Column[] columns, int from, int to) {
    System.arraycopy(columns, 0, stored, 0, fieldCount);
    beginAt(from);
    for (int row = from; computed != null && row < to; row++) {
      appendKeysOf(view.at(columns, row));
    }
    issueTickets(from, to);
    return stored;
  }

  /** One row with nothing but the keys of this one. */
  Column[] keysOf(InternalRow row) {
    InternalRow nulls = new GenericInternalRow(fieldCount);
    Column[] fields = Arrays.copyOf(new Column(shape).children, fieldCount);
    for (int i = 0; i < fieldCount; i++) {
      int field = i;
      boolean isKey = keys.stream().anyMatch(key -> key.ordinal() == field);
      reader.tryAppend(fields[i], isKey ? row : nulls, i, Long.MAX_VALUE);
    }
    System.arraycopy(fields, 0, stored, 0, fieldCount);
    beginAt(0);
    appendKeysOf(row);
    issueTickets(0, 1);
    return stored;
  }

  /** No fewer bytes than the keys of any of these rows take in a sample. */
  long longestKey(Column[] columns, int from, int to) {
    long bytes = 0;
    for (OrderKey key : keys) {
      Column column = columns[key.ordinal()];
      Column dictionary = column.dictionary;
      int longest = 0;
      for (int row = from; key.kind() == Kind.BYTES && row < to; row++) {
        if (!column.isNull(row)) {
          int length =
              dictionary == null ? column.lengths[row] : dictionary.lengths[column.ids[row]];
          longest = Math.max(longest, length);
        }
      }
      bytes += 2L * Long.BYTES + longest;
    }
    return bytes;
  }

  private void beginAt(int position) {
    for (int i = fieldCount; i < ticket; i++) {
      own[i].clear();
      own[i].size = position;
    }
  }

  private void appendKeysOf(InternalRow row) {
    if (computed != null) {
      InternalRow values = computed.apply(row);
      for (int i = fieldCount; i < ticket; i++) {
        reader.tryAppend(own[i], values, i - fieldCount, Long.MAX_VALUE);
      }
    }
  }

  private void issueTickets(int from, int to) {
    long[] tickets = Memory.atLeast(own[ticket].values, to);
    own[ticket].values = tickets;
    for (int row = from; row < to; row++) {
      tickets[row] = nextTicket + row - from;
    }
    nextTicket += to - from;
  }
}
