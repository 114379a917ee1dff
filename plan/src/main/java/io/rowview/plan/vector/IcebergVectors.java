package io.rowview.plan.vector;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.RawVector.Nulls;
import io.rowview.engine.read.RawVector.Span;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.view.VectorView;
import io.rowview.reflect.DynamicMembers;
import java.util.Optional;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * The memory of the vectors that Iceberg's reader fills. Each has an accessor to a vector of a
 * shaded Arrow, and keeps its nulls apart from that. As with {@link ArrowVectors}, the reader
 * compares what it finds with their getters.
 */
final class IcebergVectors {
  private static final String PACKAGE = "org.apache.iceberg.spark.data.vectorized.";
  private static final String PLAIN = PACKAGE + "IcebergArrowColumnVector";
  private static final String FILTERED = PACKAGE + "ColumnVectorWithFilter";
  private static final String ACCESSORS =
      "org.apache.iceberg.arrow.vectorized.GenericArrowVectorAccessorFactory$";

  private IcebergVectors() {}

  static boolean isConstant(ColumnVector vector) {
    return vector.getClass().getName().equals(PACKAGE + "ConstantColumnVector");
  }

  /** Only a known Iceberg is given vectors of ours. */
  static Optional<VectorLayouts.Filtered> filtered(ColumnVector vector) {
    return vector.getClass().getName().equals(FILTERED)
            && DynamicMembers.field(vector, "delegate").orElse(null) instanceof VectorView own
            && DynamicMembers.field(vector, "rowIdMapping").orElse(null) instanceof int[] positions
        ? Optional.of(new VectorLayouts.Filtered(own.column(), positions))
        : Optional.empty();
  }

  static @Nullable RawVector describe(ColumnVector vector, Shape shape) {
    String name = vector.getClass().getName();
    if (!name.equals(FILTERED)) {
      return name.equals(PLAIN) ? describePlain(vector, shape) : null;
    }
    // The vector that leaves deleted rows out is a subclass in Iceberg 1.7, and later a wrapper.
    Object whole = DynamicMembers.field(vector, "delegate").orElse(vector);
    RawVector raw =
        whole == vector || whole.getClass().getName().equals(PLAIN)
            ? describePlain(whole, shape)
            : null;
    if (raw == null
        || !(DynamicMembers.field(vector, "rowIdMapping").orElse(null)
            instanceof int[] positions)) {
      return null;
    }
    raw.rowPositions = positions;
    return raw;
  }

  private static @Nullable RawVector describePlain(Object vector, Shape shape) {
    Object accessor = DynamicMembers.field(vector, "accessor").orElse(null);
    Object holder = DynamicMembers.field(vector, "nullabilityHolder").orElse(null);
    if (accessor == null
        || holder == null
        || !(DynamicMembers.field(holder, "isNull").orElse(null) instanceof byte[] nulls)) {
      return null;
    }
    String name = accessor.getClass().getName().replace(ACCESSORS, "");
    RawVector raw = new RawVector();
    if (name.startsWith("Dictionary")) {
      raw.dictionary = IcebergDictionary.of(accessor, name, shape);
      raw.width = raw.dictionary == null ? -1 : Integer.BYTES;
    } else {
      raw.width = widthOf(name, shape.kind());
      raw.checksDigits = shape.kind() == Kind.DECIMAL;
    }
    if (raw.width < 0 && !hasBytes(name, shape)) {
      return null;
    }
    describeMemory(
        DynamicMembers.call(accessor, "getVector"), name.startsWith("FixedSizeBinary"), raw);
    raw.capacity = Math.min(raw.capacity, nulls.length);
    if ((Boolean) DynamicMembers.call(holder, "hasNulls")) {
      raw.nullMarks = Nulls.BYTES;
      raw.nulls = new Span(nulls, Platform.BYTE_ARRAY_OFFSET);
    }
    return raw;
  }

  /** -1 unless the accessor gives such values as they lie. A column may have been widened. */
  private static int widthOf(String accessor, Kind kind) {
    return switch (kind + " " + accessor) {
      case "BOOLEAN BooleanAccessor" -> 0;
      case "INT IntAccessor",
          "INT DateAccessor",
          "LONG IntAccessor",
          "FLOAT FloatAccessor",
          "DECIMAL IntBackedDecimalAccessor" ->
          Integer.BYTES;
      case "LONG LongAccessor",
          "LONG TimestampAccessor",
          "LONG TimestampMicroAccessor",
          "LONG TimestampMicroTzAccessor",
          "DOUBLE DoubleAccessor",
          "DECIMAL LongBackedDecimalAccessor" ->
          Long.BYTES;
      default -> -1;
    };
  }

  private static boolean hasBytes(String accessor, Shape shape) {
    return switch (accessor) {
      case "StringAccessor" -> shape.isString();
      case "BinaryAccessor", "FixedSizeBinaryAccessor" -> shape.isBinary();
      case "FixedSizeBinaryBackedDecimalAccessor" -> shape.kind() == Kind.WIDE_DECIMAL;
      default -> false;
    };
  }

  private static void describeMemory(Object arrow, boolean strided, RawVector raw) {
    Object data = DynamicMembers.call(arrow, "getDataBuffer");
    raw.values = ArrowVectors.span(data);
    raw.byteCapacity = ArrowVectors.number(data, "capacity");
    long positions;
    if (strided) {
      raw.stride = (int) ArrowVectors.number(arrow, "getByteWidth");
      positions = raw.stride == 0 ? 0 : raw.byteCapacity / raw.stride;
    } else if (raw.width < 0) {
      Object offsets = DynamicMembers.call(arrow, "getOffsetBuffer");
      raw.starts = ArrowVectors.span(offsets);
      positions = ArrowVectors.number(offsets, "capacity") / Integer.BYTES - 1;
    } else {
      positions = raw.width == 0 ? raw.byteCapacity * Byte.SIZE : raw.byteCapacity / raw.width;
    }
    raw.capacity = (int) Math.max(0, Math.min(positions, Integer.MAX_VALUE));
  }
}
