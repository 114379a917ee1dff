package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;

/**
 * Picks positions out of a column. Dictionaries, bytes, the elements of lists and the fields of
 * structs that have nulls are shared, not copied.
 */
public final class Picker {
  private final Column picked;
  private final Picker[] fields;

  public Picker(Shape shape) {
    picked = new Column(shape);
    fields =
        shape.hasFields()
            ? shape.children().stream().map(Picker::new).toArray(Picker[]::new)
            : new Picker[0];
  }

  /**
   * Returns a column whose position {@code i} is the source's {@code positions[first + i] -
   * origin}.
   */
  public Column pick(Column source, int[] positions, int first, int count, int origin) {
    picked.hasNulls = source.hasNulls;
    if (source.hasNulls) {
      picked.nulls = RawArrays.atLeast(picked.nulls, count);
      byte[] from = source.nulls;
      byte[] to = picked.nulls;
      int any = 0;
      for (int i = 0; i < count; i++) {
        to[i] = from[positions[first + i] - origin];
        any |= to[i];
      }
      picked.hasNulls = any != 0;
    }
    picked.dictionary = source.dictionary;
    Kind kind = picked.shape.kind();
    if (source.dictionary != null) {
      picked.ids = pick(source.ids, positions, first, count, origin, picked.ids);
    } else if (kind.isFixed() || kind == Kind.WIDE_DECIMAL) {
      picked.values = pick(source.values, positions, first, count, origin, picked.values);
      if (kind == Kind.WIDE_DECIMAL) {
        picked.highs = pick(source.highs, positions, first, count, origin, picked.highs);
      }
    } else if (kind == Kind.BYTES || picked.shape.hasElements()) {
      picked.starts = pick(source.starts, positions, first, count, origin, picked.starts);
      picked.lengths = pick(source.lengths, positions, first, count, origin, picked.lengths);
      picked.bytes = source.bytes;
      System.arraycopy(source.children, 0, picked.children, 0, source.children.length);
    }
    picked.sparse = picked.shape.hasFields() && (source.sparse || picked.hasNulls);
    if (picked.sparse) {
      shareFields(source, positions, first, count, origin);
      return picked;
    }
    for (int i = 0; i < fields.length; i++) {
      picked.children[i] = fields[i].pick(source.children[i], positions, first, count, origin);
    }
    return picked;
  }

  private void shareFields(Column source, int[] positions, int first, int count, int origin) {
    picked.starts = RawArrays.atLeast(picked.starts, count);
    for (int i = 0; i < count; i++) {
      picked.starts[i] = source.fieldsAt(positions[first + i] - origin);
    }
    System.arraycopy(source.children, 0, picked.children, 0, source.children.length);
  }

  private static int[] pick(
      int[] from, int[] positions, int first, int count, int origin, int[] old) {
    int[] to = RawArrays.atLeast(old, count);
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[first + i] - origin];
    }
    return to;
  }

  private static long[] pick(
      long[] from, int[] positions, int first, int count, int origin, long[] old) {
    long[] to = RawArrays.atLeast(old, count);
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[first + i] - origin];
    }
    return to;
  }
}
