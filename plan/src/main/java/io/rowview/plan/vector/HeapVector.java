package io.rowview.plan.vector;

import io.rowview.engine.decode.ScanVector;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.List;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.MapType;
import org.jspecify.annotations.Nullable;

/** The arrays of one of Spark's vectors on the heap. */
@Serves({Patch.VIEWS, Patch.SCAN})
public final class HeapVector implements ScanVector {
  static final HostField CAPACITY = HostField.of(WritableColumnVector.class, "capacity");
  static final HostField NULLS = HostField.of(OnHeapColumnVector.class, "nulls");
  static final HostField BYTES = HostField.of(OnHeapColumnVector.class, "byteData");
  static final HostField INTS = HostField.of(OnHeapColumnVector.class, "intData");
  static final HostField LONGS = HostField.of(OnHeapColumnVector.class, "longData");
  static final HostField FLOATS = HostField.of(OnHeapColumnVector.class, "floatData");
  static final HostField DOUBLES = HostField.of(OnHeapColumnVector.class, "doubleData");
  static final HostField STARTS = HostField.of(OnHeapColumnVector.class, "arrayOffsets");
  static final HostField LENGTHS = HostField.of(OnHeapColumnVector.class, "arrayLengths");
  private static final HostField NULL_COUNT = HostField.of(WritableColumnVector.class, "numNulls");
  private static final List<HostField> VALUES = List.of(INTS, LONGS, BYTES, DOUBLES, FLOATS);

  private final OnHeapColumnVector vector;

  private HeapVector(OnHeapColumnVector vector) {
    this.vector = vector;
  }

  /** Nothing for any other vector, or for one that ignores what is put into it. */
  public static @Nullable HeapVector of(@Nullable Object vector) {
    return vector instanceof OnHeapColumnVector onHeap && !onHeap.isAllNull()
        ? new HeapVector(onHeap)
        : null;
  }

  @Override
  public int capacity() {
    return CAPACITY.getInt(vector);
  }

  @Override
  public void reserve(int positions) {
    vector.reserve(positions);
  }

  @Override
  public int appended() {
    return vector.getElementsAppended();
  }

  @Override
  public void addAppended(int count) {
    vector.addElementsAppended(count);
  }

  @Override
  public byte[] nulls() {
    return (byte[]) NULLS.get(vector);
  }

  @Override
  public int nullCount() {
    return vector.numNulls();
  }

  @Override
  public void addNulls(int count) {
    NULL_COUNT.addInt(vector, count);
  }

  @Override
  public @Nullable Object values() {
    for (HostField field : VALUES) {
      Object array = field.getOrNull(vector);
      if (array != null) {
        return array;
      }
    }
    return null;
  }

  @Override
  public int @Nullable [] starts() {
    return (int[]) STARTS.getOrNull(vector);
  }

  @Override
  public int @Nullable [] lengths() {
    return (int[]) LENGTHS.getOrNull(vector);
  }

  @Override
  public @Nullable ScanVector content() {
    boolean hasElements =
        vector.dataType() instanceof ArrayType || vector.dataType() instanceof MapType;
    return hasElements || starts() == null ? null : of(vector.arrayData());
  }
}
