package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Points a column at a window of a vector's memory, copying only what is not on the heap in the
 * column's form. Whatever is odd makes it give up, so that the getters can do exactly as Spark
 * does.
 */
final class BulkReader {
  private static final int COST_PER_POSITION = 16;

  private final Column column;
  private final Shape shape;
  private final BulkReader[] children;
  private final SourceDictionary dictionary;
  private final @Nullable RareStructs rareStructs;
  private final Loader nulls = new Loader();
  private final Loader values = new Loader();
  private final Loader starts = new Loader();
  private final Loader lengths = new Loader();

  /** Arrays that we fill ourselves, and so must never be a vector's. */
  private final Column own;

  /** The stretch of the children, or of the bytes, that the window's ranges lie in. */
  private int low;

  private int high;

  BulkReader(Column column, SourceDictionary dictionary) {
    this.column = column;
    this.shape = column.shape;
    this.children = new BulkReader[column.children.length];
    Arrays.setAll(children, i -> new BulkReader(column.children[i], dictionary.child(i)));
    this.dictionary = dictionary;
    this.rareStructs = RareStructs.canBe(shape) ? new RareStructs(shape) : null;
    this.own = new Column(new Shape(shape.kind(), shape.type(), true, List.of()));
  }

  long retainedBytes() {
    long bytes =
        own.positionBytes()
            + (rareStructs == null ? 0 : rareStructs.retainedBytes())
            + nulls.retainedBytes()
            + values.retainedBytes()
            + starts.retainedBytes()
            + lengths.retainedBytes();
    for (BulkReader child : children) {
      bytes += child.retainedBytes();
    }
    return bytes;
  }

  /** Reads a field of the batch's rows. */
  boolean readRows(RawVector vector, int from, int count, WindowRoom room) {
    return read(vector, from, count, room) && dropForbiddenNulls(vector, null, count);
  }

  private boolean read(RawVector vector, int from, int count, WindowRoom room) {
    if ((long) from + count > vector.capacity || !room.spend((long) count * COST_PER_POSITION)) {
      return false;
    }
    if (vector.nullMarks == Nulls.ALL || count == 0) {
      setAllNull(count);
      return shape.nullable() || count == 0;
    }
    column.hasNulls = vector.nullMarks != Nulls.NONE;
    if (column.hasNulls) {
      column.nulls =
          vector.nullMarks == Nulls.BYTES
              ? nulls.bytes(vector.nulls, from, count)
              : nulls.bits(vector.nulls, from, count, 1);
    }
    column.dictionary = null;
    RawVector.Dictionary source = vector.dictionary;
    if (source != null) {
      Column entries = dictionary.entriesOf(source);
      column.dictionary = entries;
      column.ids = values.ints(vector.values, from, count);
      return entries != null && Limits.idsAreBelow(entries.size, column, count);
    }
    if (rareStructs != null && vector.getters != null && RareStructs.areIn(column, count)) {
      return rareStructs.read(vector.getters, from, count, column, room);
    }
    if (shape.hasFields()) {
      column.sparse = false;
      return readChildren(vector, from, count, count, room);
    }
    if (vector.width >= 0) {
      return readFixed(vector, from, count);
    }
    readRanges(vector, from, count);
    if (shape.hasElements()) {
      return findSpan(from, count) && readChildren(vector, low, high - low, count, room);
    }
    return readBytes(vector, from, count, room)
        && (shape.kind() == Kind.BYTES || readDecimals(count, this::putFromBytes));
  }

  private boolean readChildren(RawVector vector, int from, int size, int count, WindowRoom room) {
    for (int i = 0; i < children.length; i++) {
      RawVector child = vector.children.get(i);
      column.children[i] = children[i].column;
      if (!children[i].read(child, from, size, room)
          || !children[i].dropForbiddenNulls(child, column, count)) {
        return false;
      }
    }
    return true;
  }

  private boolean readFixed(RawVector vector, int from, int count) {
    if (shape.kind() == Kind.BOOLEAN) {
      column.values = values.booleans(vector.values, vector.width, from, count);
    } else if (vector.width <= Long.BYTES) {
      column.values = values.widened(vector.values, vector.width, from, count);
      return !vector.checksDigits || allFit(count);
    } else {
      long[] halves = values.longs(vector.values, 2L * from, 2 * count);
      return readDecimals(count, i -> Decimals.putWide(own, i, halves[2 * i + 1], halves[2 * i]));
    }
    return true;
  }

  private boolean allFit(int count) {
    for (int i = 0; i < count; i++) {
      if (!Decimals.fits(shape, column.values[i]) && !column.isNull(i)) {
        return false;
      }
    }
    return true;
  }

  private void putFromBytes(int position) {
    Decimals.putWide(
        own, position, column.bytes, column.starts[position], column.lengths[position]);
  }

  /** A decimal that does not fit may be garbage that Spark would never read. */
  private boolean readDecimals(int count, IntConsumer put) {
    own.values = RawArrays.atLeast(own.values, count);
    own.highs = RawArrays.atLeast(own.highs, count);
    column.values = own.values;
    column.highs = own.highs;
    try {
      for (int i = 0; i < count; i++) {
        if (!column.isNull(i)) {
          put.accept(i);
        }
      }
      return true;
    } catch (RuntimeException unfit) {
      return false;
    }
  }

  private void readRanges(RawVector vector, int from, int count) {
    if (vector.stride > 0) {
      own.starts = RawArrays.atLeast(own.starts, count);
      own.lengths = RawArrays.atLeast(own.lengths, count);
      for (int i = 0; i < count; i++) {
        own.starts[i] = (from + i) * vector.stride;
      }
      Arrays.fill(own.lengths, 0, count, vector.stride);
      column.starts = own.starts;
      column.lengths = own.lengths;
      return;
    }
    RawVector.Span listed = vector.lengths;
    if (listed != null) {
      column.starts = starts.ints(vector.starts, from, count);
      column.lengths = lengths.ints(listed, from, count);
      return;
    }
    int[] offsets = starts.ints(vector.starts, from, count + 1);
    own.lengths = RawArrays.atLeast(own.lengths, count);
    int[] differences = own.lengths;
    for (int i = 0; i < count; i++) {
      differences[i] = offsets[i + 1] - offsets[i];
    }
    column.starts = offsets;
    column.lengths = differences;
  }

  private boolean readBytes(RawVector vector, int from, int count, WindowRoom room) {
    if (vector.values.base() instanceof byte[] onHeap) {
      column.bytes = onHeap;
      return Limits.rangesEndBy(onHeap.length, column, count);
    }
    if (!findSpan(from, count) || high > vector.byteCapacity || !room.spend(high - low)) {
      return false;
    }
    column.bytes = values.bytes(vector.values, low, high - low);
    return true;
  }

  /** Finds {@link #low} and {@link #high}, and makes the starts count from the former. */
  private boolean findSpan(int from, int count) {
    int[] begins = column.starts;
    int[] sizes = column.lengths;
    byte[] isNull = column.hasNulls ? column.nulls : null;
    int end = 0;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int present = isNull == null ? -1 : isNull[i] - 1;
      end = Math.max(end, (begins[i] + sizes[i]) & present);
      signs |= (begins[i] | sizes[i] | (begins[i] + sizes[i])) & present;
    }
    high = end;
    low = from == 0 ? 0 : end;
    if (from > 0) {
      for (int i = 0; i < count; i++) {
        low = column.isNull(i) || sizes[i] == 0 ? low : Math.min(low, begins[i]);
      }
      // Past the first position, the starts are always a copy.
      for (int i = 0; i < count; i++) {
        begins[i] = Math.max(0, begins[i] - low);
      }
    }
    return signs >= 0;
  }

  /**
   * Spark never asks for nulls where the schema allows none. Its own vectors then give a primitive
   * as it lies, and any other read fails. Most such nulls stand for a parent that is null or empty.
   */
  private boolean dropForbiddenNulls(RawVector vector, @Nullable Column parent, int parents) {
    if (shape.nullable() || !column.hasNulls) {
      return true;
    }
    if (!shape.isPrimitive() || column.dictionary != null || !vector.readsBeneathNulls) {
      boolean ranged = parent != null && parent.shape.hasElements();
      int found = 0;
      for (int i = 0; i < parents; i++) {
        if (parent == null || !parent.isNull(i)) {
          int start = parent != null && ranged ? parent.starts[i] : i;
          int end = start + (parent != null && ranged ? parent.lengths[i] : 1);
          for (int at = start; at < end; at++) {
            found |= column.nulls[at];
          }
        }
      }
      if (found != 0) {
        return false;
      }
    }
    column.hasNulls = false;
    return true;
  }

  private void setAllNull(int count) {
    own.reserve(count);
    Arrays.fill(own.nulls, 0, count, (byte) 1);
    column.hasNulls = count > 0;
    column.dictionary = null;
    column.nulls = own.nulls;
    column.values = own.values;
    column.highs = own.highs;
    column.starts = own.starts;
    column.lengths = own.lengths;
    column.sparse = shape.hasFields();
    for (int i = 0; i < children.length; i++) {
      column.children[i] = children[i].column;
      children[i].setAllNull(0);
    }
  }
}
