package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import org.apache.parquet.schema.PrimitiveType;

/** Chooses a leaf's encoder by its physical type. */
public final class ValuesFactory {
  private ValuesFactory() {}

  public static PageValues create(
      Shape shape, PrimitiveType type, Conversion conversion, Scratch scratch, Budget budget) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> new BooleanValues(scratch, budget);
      case BINARY -> new BytesValues(shape, scratch, budget);
      case FLOAT, DOUBLE -> new FloatingValues(shape, scratch, budget);
      case INT32 -> new LongValues(shape, Layout.INT32, conversion, scratch, budget);
      case INT64 -> new LongValues(shape, Layout.INT64, conversion, scratch, budget);
      case INT96 -> new LongValues(shape, Layout.INT96, conversion, scratch, budget);
      case FIXED_LEN_BYTE_ARRAY ->
          switch (shape.kind()) {
            case BYTES -> new FixedBytesValues(shape, type.getTypeLength(), scratch, budget);
            case WIDE_DECIMAL -> new WideDecimalValues(type.getTypeLength(), scratch, budget);
            default ->
                new LongValues(
                    shape, Layout.bigEndian(type.getTypeLength()), conversion, scratch, budget);
          };
    };
  }
}
