package io.rowview.engine.column;

import java.util.List;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A field of a row, or of the structs in it. It counts as null wherever a struct above it is null.
 */
public final class NestedField {
  private final Shape row;
  private final int[] path;
  private byte[] merged = {};

  /** The path has the ordinal in the row, and then that in each struct. */
  public NestedField(Shape row, List<Integer> path) {
    this.row = row;
    this.path = path.stream().mapToInt(Integer::intValue).toArray();
  }

  public Shape shape() {
    Shape shape = row;
    for (int ordinal : path) {
      shape = shape.child(ordinal);
    }
    return shape;
  }

  public String name() {
    StringJoiner name = new StringJoiner(".");
    Shape struct = row;
    for (int ordinal : path) {
      name.add(((StructType) struct.type()).fields()[ordinal].name());
      struct = struct.child(ordinal);
    }
    return name.toString();
  }

  public Column in(Column[] columns) {
    Column column = columns[path[0]];
    for (int depth = 1; depth < path.length; depth++) {
      column = column.children[path[depth]];
    }
    return column;
  }

  /**
   * Flags that are 1 where the field is null, and that hold for these positions until the next
   * call. Nothing if none can be.
   */
  public byte @Nullable [] nullsIn(Column[] columns, int from, int to) {
    byte[] nulls = null;
    Column[] siblings = columns;
    for (int ordinal : path) {
      Column column = siblings[ordinal];
      if (column.hasNulls) {
        nulls = nulls == null ? column.nulls : merge(nulls, column.nulls, from, to);
      }
      siblings = column.children;
    }
    return nulls;
  }

  public @Nullable Object valueIn(InternalRow whole) {
    Object value = whole;
    Shape shape = row;
    for (int depth = 0; depth < path.length && value != null; depth++) {
      InternalRow struct = (InternalRow) value;
      shape = shape.child(path[depth]);
      value = struct.isNullAt(path[depth]) ? null : struct.get(path[depth], shape.type());
    }
    return value;
  }

  /** A flag beneath a null is garbage, so only its lowest bit is kept. */
  private byte[] merge(byte[] outer, byte[] inner, int from, int to) {
    merged = Memory.atLeast(merged, to);
    for (int at = from; at < to; at++) {
      merged[at] = (byte) ((outer[at] | inner[at]) & 1);
    }
    return merged;
  }
}
