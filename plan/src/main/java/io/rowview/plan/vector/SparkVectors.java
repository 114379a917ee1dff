package io.rowview.plan.vector;

import static io.rowview.plan.vector.HeapVector.BYTES;
import static io.rowview.plan.vector.HeapVector.CAPACITY;
import static io.rowview.plan.vector.HeapVector.DOUBLES;
import static io.rowview.plan.vector.HeapVector.FLOATS;
import static io.rowview.plan.vector.HeapVector.INTS;
import static io.rowview.plan.vector.HeapVector.LENGTHS;
import static io.rowview.plan.vector.HeapVector.LONGS;
import static io.rowview.plan.vector.HeapVector.NULLS;
import static io.rowview.plan.vector.HeapVector.STARTS;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.RawVector.Nulls;
import io.rowview.engine.read.RawVector.Span;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.parquet.column.Dictionary;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** The memory of Spark's own writable vectors. */
@Serves(Patch.VIEWS)
final class SparkVectors {
  private static final HostField DICTIONARY =
      HostField.of(WritableColumnVector.class, "dictionary");
  private static final HostField CHUNK_DICTIONARY =
      HostField.of(ParquetDictionary.class, "dictionary");
  private static final HostField SHORTS = HostField.of(OnHeapColumnVector.class, "shortData");
  private static final HostField NULLS_ADDRESS = HostField.of(OffHeapColumnVector.class, "nulls");
  private static final HostField DATA_ADDRESS = HostField.of(OffHeapColumnVector.class, "data");
  private static final HostField STARTS_ADDRESS =
      HostField.of(OffHeapColumnVector.class, "offsetData");
  private static final HostField LENGTHS_ADDRESS =
      HostField.of(OffHeapColumnVector.class, "lengthData");
  private static final int INT_DIGITS = 9;

  private SparkVectors() {}

  static @Nullable RawVector describe(WritableColumnVector vector, Shape shape) {
    boolean onHeap = vector.getClass() == OnHeapColumnVector.class;
    if (!onHeap && vector.getClass() != OffHeapColumnVector.class) {
      return null;
    }
    RawVector raw = new RawVector();
    if (vector.isAllNull() || shape.kind() == Kind.NULL) {
      raw.capacity = Integer.MAX_VALUE;
      raw.nullMarks = Nulls.ALL;
      return raw;
    }
    if (!holds(vector.dataType(), shape)) {
      return null;
    }
    raw.capacity = capacity(vector);
    raw.readsBeneathNulls = true;
    raw.getters = vector;
    if (vector.hasNull()) {
      raw.nullMarks = Nulls.BYTES;
      raw.nulls = span(vector, NULLS, NULLS_ADDRESS);
    }
    if (vector.hasDictionary() && shape.children().isEmpty() && shape.kind() != Kind.BOOLEAN) {
      return describeIds(vector, shape, raw);
    }
    if (shape.kind().isFixed()) {
      boolean narrow = shape.kind() == Kind.DECIMAL && shape.precision() <= INT_DIGITS;
      Kind stored = narrow ? Kind.INT : shape.kind();
      raw.width = stored.width();
      raw.values = span(vector, arrayFor(stored), DATA_ADDRESS);
    } else if (!shape.hasFields()) {
      raw.starts = span(vector, STARTS, STARTS_ADDRESS);
      raw.lengths = span(vector, LENGTHS, LENGTHS_ADDRESS);
      if (!shape.hasElements()) {
        raw.values = span(vector.arrayData(), BYTES, DATA_ADDRESS);
        raw.byteCapacity = capacity(vector.arrayData());
      }
    }
    for (int i = 0; i < shape.children().size(); i++) {
      RawVector child = describe(vector.getChild(i), shape.child(i));
      if (child == null) {
        return null;
      }
      raw.children.add(child);
    }
    return raw;
  }

  private static @Nullable RawVector describeIds(
      WritableColumnVector vector, Shape shape, RawVector raw) {
    if (shape.kind() == Kind.WIDE_DECIMAL
        || !(DICTIONARY.get(vector) instanceof ParquetDictionary dictionary)
        || dictionary.getClass() != ParquetDictionary.class) {
      return null;
    }
    // Spark wraps a chunk's dictionary anew for each batch.
    Dictionary chunk = (Dictionary) CHUNK_DICTIONARY.get(dictionary);
    raw.dictionary =
        new RawVector.Dictionary(
            chunk, chunk.getMaxId() + 1, dictionary, id -> chunk.decodeToBinary(id).length());
    raw.values = span(vector.getDictionaryIds(), INTS, DATA_ADDRESS);
    raw.capacity = Math.min(raw.capacity, capacity(vector.getDictionaryIds()));
    return raw;
  }

  /** A cast that changes no bits generates no code, so the two types need not be equal. */
  private static boolean holds(DataType type, Shape shape) {
    return type.equals(shape.type())
        || (Shape.kind(type).orElse(null) == shape.kind() && !(type instanceof DecimalType));
  }

  private static HostField arrayFor(Kind kind) {
    return switch (kind) {
      case BOOLEAN, BYTE -> BYTES;
      case SHORT -> SHORTS;
      case INT -> INTS;
      case FLOAT -> FLOATS;
      case DOUBLE -> DOUBLES;
      default -> LONGS;
    };
  }

  private static int capacity(WritableColumnVector vector) {
    return CAPACITY.getInt(vector);
  }

  private static Span span(WritableColumnVector vector, HostField array, HostField address) {
    if (vector instanceof OffHeapColumnVector) {
      return new Span(null, (Long) address.get(vector));
    }
    Object base = array.get(vector);
    boolean wide = base instanceof long[] || base instanceof double[];
    return new Span(base, wide ? Platform.LONG_ARRAY_OFFSET : Platform.BYTE_ARRAY_OFFSET);
  }
}
