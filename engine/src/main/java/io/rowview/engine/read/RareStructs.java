package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;

/**
 * Reads wide structs that are nearly all null through the vector's getters. In bulk, each null
 * would be copied and checked once for every field beneath it.
 */
final class RareStructs {
  /** A getter takes about as long as this many positions do in bulk. */
  private static final int GETTER_COST = 32;

  private static final int FEWEST_LEAVES = 8;

  private final GetterReader reader = GetterReader.forVectors();
  private final Column appended;

  RareStructs(Shape struct) {
    appended = new Column(struct);
  }

  static boolean canBe(Shape shape) {
    return shape.kind() == Kind.STRUCT && shape.nullable() && shape.leafCount() >= FEWEST_LEAVES;
  }

  /** The column's null flags have been read. */
  static boolean areIn(Column struct, int count) {
    int present = count;
    for (int i = 0; struct.hasNulls && i < count; i++) {
      present -= struct.nulls[i];
    }
    return present < count / GETTER_COST;
  }

  /** Points the column at its fields. Returns false if there is no room, or if a getter fails. */
  boolean read(ColumnVector vector, int from, int count, Column struct, WindowRoom room) {
    appended.clear();
    reader.resetWeight();
    ColumnarArray window = new ColumnarArray(vector, from, count);
    boolean fits = true;
    try {
      for (int i = 0; fits && i < count; i++) {
        fits = reader.tryAppend(appended, window, i, room.left());
      }
    } catch (RuntimeException unreadable) {
      // Spark may never read that position. The caller goes on with those that it does.
      return false;
    }
    struct.sparse = appended.sparse;
    struct.starts = appended.starts;
    System.arraycopy(appended.children, 0, struct.children, 0, struct.children.length);
    return room.spend(reader.weight()) && fits;
  }

  long retainedBytes() {
    return appended.retainedBytes();
  }
}
