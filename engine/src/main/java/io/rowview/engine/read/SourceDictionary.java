package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.spark.sql.execution.vectorized.Dictionary;
import org.jspecify.annotations.Nullable;

/** The dictionary of the chunk that a vector is being read from, decoded once. */
final class SourceDictionary {

  private static final int INT_DIGITS = 9;

  private final Shape shape;
  private final Budget budget;
  private final List<SourceDictionary> children;
  private @Nullable Object source;
  private @Nullable Column entries;

  SourceDictionary(Shape shape, Budget ofAll) {
    this.shape = shape;
    this.budget = ofAll.part();
    this.children = shape.children().stream().map(c -> new SourceDictionary(c, ofAll)).toList();
  }

  /** That of a child of the vector. */
  SourceDictionary child(int index) {
    return children.get(index);
  }

  /** Nothing if the budget has no room, or if an entry cannot be decoded. */
  @Nullable Column entriesOf(RawVector.Dictionary dictionary) {
    if (dictionary.identity() != source) {
      source = dictionary.identity();
      entries = null;
      try {
        entries = decode(dictionary);
      } catch (RuntimeException damagedOrOfAnotherType) {
        // The vector's getters fail as they do in stock, and only if a row has such an entry.
      }
      if (!budget.mayKeep(entries == null ? 0 : entries.retainedBytes())) {
        entries = null;
      }
    }
    return entries;
  }

  private @Nullable Column decode(RawVector.Dictionary source) {
    Dictionary dictionary = source.values();
    int size = source.size();
    long positionBytes = (Long.BYTES + 1L) * size;
    if (!budget.tryHold(positionBytes)) {
      return null;
    }
    Column column = new Column(shape);
    column.reserve(size + 1);
    column.size = size;
    for (int id = 0; id < size; id++) {
      if (shape.kind() != Kind.BYTES) {
        column.values[id] = fixed(dictionary, id);
        continue;
      }
      // parquet-java allocates an entry's stated length before it looks whether the page has it.
      long needed = (long) column.byteCount + source.lengths().applyAsInt(id);
      if (needed > column.bytes.length && !budget.tryHold(positionBytes + needed)) {
        return null;
      }
      byte[] value = dictionary.decodeToBinary(id);
      column.starts[id] = column.claimBytes(value.length);
      column.lengths[id] = value.length;
      System.arraycopy(value, 0, column.bytes, column.starts[id], value.length);
    }
    return column;
  }

  private long fixed(Dictionary dictionary, int id) {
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
