package io.rowview.plan.vector;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RawVector;
import io.rowview.engine.read.RawVector.Nulls;
import io.rowview.engine.read.RawVector.Span;
import io.rowview.reflect.DynamicMembers;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The memory of Arrow's vectors, behind Spark's wrapper or Comet's. Comet shades Arrow, so its
 * classes are known by their simple names, and called by reflection. The reader compares what it
 * finds with their getters.
 */
final class ArrowVectors {
  private static final int DECIMAL_BYTES = 16;

  private static final Set<String> WRAPPERS =
      Set.of(
          "org.apache.spark.sql.vectorized.ArrowColumnVector",
          "org.apache.comet.vector.CometPlainVector",
          "org.apache.comet.vector.CometListVector",
          "org.apache.comet.vector.CometMapVector",
          "org.apache.comet.vector.CometStructVector");

  private static final Pattern ARROW_CLASS =
      Pattern.compile(
          "org\\.apache\\.(?:comet\\.shaded\\.)?arrow\\.vector\\.(?:complex\\.)?(\\w+)Vector");

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          Matcher name = ARROW_CLASS.matcher(type.getName());
          return switch (name.matches() ? name.group(1) : "") {
            case "Bit" -> Kind.BOOLEAN;
            case "TinyInt" -> Kind.BYTE;
            case "SmallInt" -> Kind.SHORT;
            case "Int", "DateDay", "IntervalYear" -> Kind.INT;
            case "BigInt", "TimeStampMicro", "TimeStampMicroTZ", "Duration" -> Kind.LONG;
            case "Float4" -> Kind.FLOAT;
            case "Float8" -> Kind.DOUBLE;
            case "Decimal" -> Kind.WIDE_DECIMAL;
            case "VarChar", "VarBinary" -> Kind.BYTES;
            case "Struct" -> Kind.STRUCT;
            case "List" -> Kind.LIST;
            case "Map" -> Kind.MAP;
            default -> Kind.NULL;
          };
        }
      };

  private ArrowVectors() {}

  static @Nullable RawVector describe(ColumnVector wrapper, Shape shape) {
    return WRAPPERS.contains(wrapper.getClass().getName())
        ? describeArrow(DynamicMembers.call(wrapper, "getValueVector"), shape)
        : null;
  }

  private static @Nullable RawVector describeArrow(Object vector, Shape shape) {
    Kind kind = KINDS.get(vector.getClass());
    if (kind == Kind.NULL
        || kind != (shape.kind() == Kind.DECIMAL ? Kind.WIDE_DECIMAL : shape.kind())
        || DynamicMembers.callOrNull(DynamicMembers.call(vector, "getField"), "getDictionary")
            != null
        || (kind == Kind.WIDE_DECIMAL && number(vector, "getScale") != shape.scale())) {
      return null;
    }
    RawVector raw = new RawVector();
    raw.capacity = (int) number(vector, "getValueCount");
    if (number(vector, "getNullCount") > 0) {
      raw.nullMarks = Nulls.VALIDITY;
      Object validity = DynamicMembers.call(vector, "getValidityBuffer");
      raw.nulls = span(validity);
      limit(raw, number(validity, "capacity") * Byte.SIZE);
    }
    if (kind == Kind.BYTES || shape.hasElements()) {
      Object offsets = DynamicMembers.call(vector, "getOffsetBuffer");
      raw.starts = span(offsets);
      // Arrow leaves the offsets of an empty vector unallocated.
      limit(raw, number(offsets, "capacity") / Integer.BYTES - 1);
    }
    if (shape.hasFields() || shape.hasElements()) {
      return describeChildren(vector, shape, raw);
    }
    Object data = DynamicMembers.call(vector, "getDataBuffer");
    raw.values = span(data);
    raw.byteCapacity = number(data, "capacity");
    raw.width =
        switch (kind) {
          case BYTES -> -1;
          case BOOLEAN -> 0;
          case WIDE_DECIMAL -> DECIMAL_BYTES;
          default -> kind.width();
        };
    if (raw.width >= 0) {
      limit(raw, raw.width == 0 ? raw.byteCapacity * Byte.SIZE : raw.byteCapacity / raw.width);
    }
    return raw;
  }

  /** Arrow's getters check each position against the buffer, and not against the value count. */
  private static void limit(RawVector raw, long positions) {
    raw.capacity = (int) Math.max(0, Math.min(raw.capacity, positions));
  }

  private static @Nullable RawVector describeChildren(Object vector, Shape shape, RawVector raw) {
    List<?> children = children(shape.kind() == Kind.MAP ? children(vector).get(0) : vector);
    // Spark finds a map's keys and values by name, and Comet by position.
    if (children.size() != shape.children().size()
        || (shape.kind() == Kind.MAP
            && DynamicMembers.call(children.get(0), "getName").equals("value"))) {
      return null;
    }
    for (int i = 0; i < children.size(); i++) {
      RawVector child = describeArrow(children.get(i), shape.child(i));
      if (child == null) {
        return null;
      }
      raw.children.add(child);
    }
    return raw;
  }

  private static List<?> children(Object vector) {
    return (List<?>) DynamicMembers.call(vector, "getChildrenFromFields");
  }

  static long number(Object owner, String getter) {
    return ((Number) DynamicMembers.call(owner, getter)).longValue();
  }

  static Span span(Object buffer) {
    return new Span(null, number(buffer, "memoryAddress"));
  }
}
