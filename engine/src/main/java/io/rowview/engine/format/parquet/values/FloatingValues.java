package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Floats and doubles. parquet-java's table takes all NaNs for equal but hashes their raw bits, so
 * whether two NaNs with different payloads share an id depends on where they land in that table.
 * Once a chunk has met two payloads, that very table gives out the ids.
 */
final class FloatingValues extends LongValues {
  private static final long NO_NAN = 0;

  private final boolean single;
  private final long magnitude;
  private final long infinity;
  private long firstNan;
  private @Nullable Map<Number, Integer> stockTable;

  FloatingValues(Shape shape, Scratch scratch, Budget budget) {
    super(
        shape,
        shape.kind() == Kind.FLOAT ? Layout.FLOAT : Layout.DOUBLE,
        Conversion.NONE,
        scratch,
        budget);
    single = shape.kind() == Kind.FLOAT;
    magnitude = single ? Integer.MAX_VALUE : Long.MAX_VALUE;
    infinity = single ? 0x7F800000 : 0x7FFL << 52;
  }

  @Override
  boolean canHold(Column column, int from, int to) {
    return !anyNan(column.values, from, to);
  }

  @Override
  int lookUp(Column column, int from, int to, int limit) {
    long[] values = column.values;
    if (stockTable == null && !anyNan(values, from, to)) {
      return super.lookUp(column, from, to, limit);
    }
    for (int i = from; i < to; i++) {
      page.ids[page.count + i - from] =
          isUnambiguous(values[i]) ? dictionary.idOf(values[i]) : ask(values[i]);
    }
    return to;
  }

  /** A NaN's id may change as the table grows, so it is never remembered. */
  @Override
  int idOfEntry(Column source, int entry) {
    long bits = source.values[entry];
    return isNan(bits) || stockTable != null ? -1 : dictionary.idOf(bits);
  }

  @Override
  void clearDictionary(boolean keepTables) {
    super.clearDictionary(keepTables);
    firstNan = NO_NAN;
    stockTable = null;
  }

  private boolean anyNan(long[] values, int from, int to) {
    long nans = 0;
    for (int i = from; i < to; i++) {
      nans |= infinity - (values[i] & magnitude);
    }
    return nans < 0;
  }

  private boolean isNan(long bits) {
    return (bits & magnitude) > infinity;
  }

  private boolean isUnambiguous(long bits) {
    if (firstNan == NO_NAN && isNan(bits)) {
      firstNan = bits;
    }
    return stockTable == null && (bits == firstNan || !isNan(bits));
  }

  private int ask(long bits) {
    if (stockTable == null) {
      stockTable = Objects.requireNonNull(settings().dictionary()).stockTable().get();
      for (int id = 0; id < dictionary.size(); id++) {
        stockTable.put(boxed(dictionary.keys()[id]), id);
      }
    }
    Number key = boxed(bits);
    Integer id = stockTable.get(key);
    if (id == null) {
      id = dictionary.idOf(bits);
      stockTable.put(key, id);
    }
    return id;
  }

  private Number boxed(long bits) {
    if (single) {
      return Float.intBitsToFloat((int) bits);
    }
    return Double.longBitsToDouble(bits);
  }
}
