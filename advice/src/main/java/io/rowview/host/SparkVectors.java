package io.rowview.host;

import io.rowview.column.Kind;
import io.rowview.column.Shape;
import io.rowview.host.RawVector.Nulls;
import io.rowview.host.RawVector.Span;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** The memory of Spark's own writable vectors. */
final class SparkVectors {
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
    if (vector.hasNull()) {
      raw.nullMarks = Nulls.BYTES;
      raw.nulls = span(vector, "nulls", "nulls");
    }
    if (vector.hasDictionary() && shape.children().isEmpty() && shape.kind() != Kind.BOOLEAN) {
      return describeIds(vector, shape, raw);
    }
    if (shape.kind().isFixed()) {
      boolean narrow = shape.kind() == Kind.DECIMAL && shape.precision() <= INT_DIGITS;
      Kind stored = narrow ? Kind.INT : shape.kind();
      raw.width = stored.width();
      raw.values = span(vector, arrayFor(stored), "data");
    } else if (!shape.hasFields()) {
      raw.starts = span(vector, "arrayOffsets", "offsetData");
      raw.lengths = span(vector, "arrayLengths", "lengthData");
      if (!shape.hasElements()) {
        raw.values = span(vector.arrayData(), "byteData", "data");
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
        || !(Private.get(vector, "dictionary") instanceof ParquetDictionary dictionary)
        || dictionary.getClass() != ParquetDictionary.class) {
      return null;
    }
    raw.dictionary = dictionary;
    raw.values = span(vector.getDictionaryIds(), "intData", "data");
    raw.capacity = Math.min(raw.capacity, capacity(vector.getDictionaryIds()));
    return raw;
  }

  /** A cast that changes no bits generates no code, so the two types need not be equal. */
  private static boolean holds(DataType type, Shape shape) {
    return type.equals(shape.type())
        || (Shape.kind(type).orElse(null) == shape.kind() && !(type instanceof DecimalType));
  }

  private static String arrayFor(Kind kind) {
    return switch (kind) {
      case BOOLEAN, BYTE -> "byteData";
      case SHORT -> "shortData";
      case INT -> "intData";
      case FLOAT -> "floatData";
      case DOUBLE -> "doubleData";
      default -> "longData";
    };
  }

  private static int capacity(WritableColumnVector vector) {
    return (Integer) Private.get(vector, "capacity");
  }

  private static Span span(WritableColumnVector vector, String array, String address) {
    if (vector instanceof OffHeapColumnVector) {
      return new Span(null, (Long) Private.get(vector, address));
    }
    Object base = Private.get(vector, array);
    boolean wide = base instanceof long[] || base instanceof double[];
    return new Span(base, wide ? Platform.LONG_ARRAY_OFFSET : Platform.BYTE_ARRAY_OFFSET);
  }
}
