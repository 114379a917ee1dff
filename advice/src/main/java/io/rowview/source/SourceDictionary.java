package io.rowview.source;

import io.rowview.column.Column;
import io.rowview.column.Kind;
import io.rowview.column.Shape;
import io.rowview.host.Private;
import org.apache.parquet.column.Dictionary;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.jspecify.annotations.Nullable;

/** The dictionary of the Parquet chunk that a vector is being read from, decoded once. */
final class SourceDictionary {
  private static final int LARGEST_COPY = 16 << 20;
  private static final int INT_DIGITS = 9;

  private final Shape shape;
  private @Nullable Object source;
  private @Nullable Column entries;

  SourceDictionary(Shape shape) {
    this.shape = shape;
  }

  /** Spark wraps a chunk's dictionary anew for each batch. Nothing if it is too large to copy. */
  @Nullable Column entriesOf(ParquetDictionary wrapper) {
    Dictionary inner = (Dictionary) Private.get(wrapper, "dictionary");
    if (inner != source) {
      source = inner;
      try {
        entries = decode(wrapper, inner.getMaxId() + 1);
      } catch (UnsupportedOperationException ofAnotherType) {
        entries = null;
      }
    }
    return entries;
  }

  private @Nullable Column decode(ParquetDictionary dictionary, int size) {
    Column column = new Column(shape);
    column.reserve(size + 1);
    column.size = size;
    for (int id = 0; id < size; id++) {
      if (shape.kind() != Kind.BYTES) {
        column.values[id] = fixed(dictionary, id);
        continue;
      }
      byte[] value = dictionary.decodeToBinary(id);
      if (value.length > LARGEST_COPY - column.byteCount) {
        return null;
      }
      column.starts[id] = column.claimBytes(value.length);
      column.lengths[id] = value.length;
      System.arraycopy(value, 0, column.bytes, column.starts[id], value.length);
    }
    return column;
  }

  private long fixed(ParquetDictionary dictionary, int id) {
    return switch (shape.kind()) {
      case BYTE -> (byte) dictionary.decodeToInt(id);
      case SHORT -> (short) dictionary.decodeToInt(id);
      case INT -> dictionary.decodeToInt(id);
      case FLOAT -> Float.floatToRawIntBits(dictionary.decodeToFloat(id));
      case DOUBLE -> Double.doubleToRawLongBits(dictionary.decodeToDouble(id));
      case DECIMAL ->
          shape.precision() <= INT_DIGITS
              ? dictionary.decodeToInt(id)
              : dictionary.decodeToLong(id);
      default -> dictionary.decodeToLong(id);
    };
  }
}
