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
   * Lists where {@linkplain #in its column} holds the values of these rows that are not null, and
   * returns how many there are. The array must have room for every row.
   */
  public int findValues(Column[] columns, int from, int to, int[] positions) {
    int count = to - from;
    for (int i = 0; i < count; i++) {
      positions[i] = from + i;
    }
    Column[] siblings = columns;
    for (int depth = 0; depth < path.length; depth++) {
      Column column = siblings[path[depth]];
      count = column.hasNulls ? dropNulls(column.nulls, positions, count) : count;
      if (column.sparse && depth < path.length - 1) {
        for (int i = 0; i < count; i++) {
          positions[i] = column.starts[positions[i]];
        }
      }
      siblings = column.children;
    }
    return count;
  }

  /** Whether it or a struct above it has nulls at all. */
  public boolean mayBeNullIn(Column[] columns) {
    Column[] siblings = columns;
    for (int ordinal : path) {
      if (siblings[ordinal].hasNulls) {
        return true;
      }
      siblings = siblings[ordinal].children;
    }
    return false;
  }

  public boolean isNullIn(Column[] columns, int row) {
    Column[] siblings = columns;
    int position = row;
    for (int ordinal : path) {
      Column column = siblings[ordinal];
      if (column.isNull(position)) {
        return true;
      }
      position = column.fieldsAt(position);
      siblings = column.children;
    }
    return false;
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

  private static int dropNulls(byte[] nulls, int[] positions, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int position = positions[i];
      positions[kept] = position;
      kept += 1 - nulls[position];
    }
    return kept;
  }
}
