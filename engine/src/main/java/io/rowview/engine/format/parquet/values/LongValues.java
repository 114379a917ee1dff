package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.LongDictionary;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;

/** Every type whose values fit a long, booleans aside. */
class LongValues extends DictionaryValues {
  LongDictionary dictionary = new LongDictionary();

  private final Layout layout;
  private final Conversion conversion;
  private final Column entries;
  private final long[] bounds = new long[2];
  private boolean bounded;

  LongValues(Shape shape, Layout layout, Conversion conversion, Scratch scratch, Budget budget) {
    super(new HeldValues(shape, layout.width, budget), scratch, budget);
    this.layout = layout;
    this.conversion = conversion;
    this.entries = new Column(shape);
  }

  @Override
  boolean canHold(Column column, int from, int to) {
    return !conversion.mayChange(column.values, from, to);
  }

  @Override
  final void observe(Column column, int from, int to) {
    BloomFilter filter = settings().bloomFilter();
    if (filter != null) {
      Column source = column.dictionary;
      for (int i = from; i < to; i++) {
        long value = source == null ? column.values[i] : source.values[column.ids[i]];
        filter.insertHash(layout.hash(filter, conversion.apply(value)));
      }
    }
  }

  @Override
  int lookUp(Column column, int from, int to, int limit) {
    if (convert(column.values, from, to)) {
      dictionary.idsOf(scratch.converted, 0, to - from, page.ids, page.count);
    } else {
      dictionary.idsOf(column.values, from, to, page.ids, page.count);
    }
    return to;
  }

  @Override
  int idOfEntry(Column source, int entry) {
    return dictionary.idOf(conversion.apply(source.values[entry]));
  }

  @Override
  final void addPlain(Column column, int from, int to) {
    if (convert(column.values, from, to)) {
      write(scratch.converted, 0, to - from);
    } else {
      write(column.values, from, to);
    }
  }

  @Override
  final void rewritePlain(Column column, int count) {
    write(column.values, 0, count);
  }

  @Override
  final Column entries() {
    entries.values = dictionary.keys();
    entries.size = dictionary.size();
    return entries;
  }

  @Override
  final long dictionaryBytes() {
    return (long) dictionary.size() * layout.width;
  }

  @Override
  final BytesInput dictionaryPage(int size, int limit) {
    byte[] bytes = new byte[size * layout.width + Long.BYTES];
    layout.write(dictionary.keys(), 0, size, bytes, 0);
    PageCutter cutter = settings().cutters().ofDictionary(size * layout.width, limit);
    return PageCutter.cut(
        bytes, 0, piecesOf(cutter, size, layout.width, layout.isWrittenBytewise()));
  }

  @Override
  final BytesInput plainPage() {
    return fixedWidthPage(layout.width, layout.isWrittenBytewise());
  }

  @Override
  void clearDictionary(boolean keepTables) {
    if (keepTables) {
      dictionary.clear();
    } else {
      dictionary = new LongDictionary();
      entries();
    }
  }

  @Override
  final void bound(Column column, int from, int to) {
    widen(column.values, from, to);
  }

  @Override
  final List<?> boundsSoFar() {
    return List.of(layout.boxed(bounds[0]), layout.boxed(bounds[1]));
  }

  @Override
  final long rawSize() {
    return (long) count * layout.rawWidth();
  }

  @Override
  public final void startPage() {
    super.startPage();
    bounded = false;
  }

  @Override
  final long retainedByDictionary() {
    return dictionary.retainedBytes();
  }

  /** Returns whether the values to write are now in the scratch block. */
  private boolean convert(long[] values, int from, int to) {
    if (!conversion.mayChange(values, from, to)) {
      return false;
    }
    for (int i = from; i < to; i++) {
      scratch.converted[i - from] = conversion.apply(values[i]);
    }
    return true;
  }

  private void write(long[] values, int from, int to) {
    if (delegate != null) {
      layout.write(values, from, to, delegate);
    } else {
      int at = plain.claim((to - from) * layout.width);
      layout.write(values, from, to, plain.slab(), at);
    }
    widen(values, from, to);
  }

  private void widen(long[] values, int from, int to) {
    if (!bounded) {
      bounds[0] = values[from];
      bounds[1] = values[from];
      bounded = true;
    }
    layout.widen(values, from, to, bounds);
  }
}
