package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;

/** Strings and binaries. */
final class BytesValues extends DictionaryValues {
  /** The most bytes claimed at once for several values, which bounds a slab's unused end. */
  private static final int LARGEST_CLAIM = 32 << 10;

  private BytesDictionary dictionary = new BytesDictionary();
  private final Column entries;
  private final BytesBounds bounds = new BytesBounds();
  private long unencodedBytes;

  BytesValues(Shape shape, Scratch scratch, Budget budget) {
    super(new HeldValues(shape, Integer.BYTES, budget), scratch, budget);
    entries = new Column(shape);
  }

  @Override
  boolean canHold(Column column, int from, int to) {
    return true;
  }

  @Override
  void observe(Column column, int from, int to) {
    Column source = column.dictionary;
    long total = 0;
    if (source == null) {
      total = totalLength(column.lengths, from, to);
    } else {
      int[] lengths = source.lengths;
      int[] sourceIds = column.ids;
      for (int i = from; i < to; i++) {
        total += lengths[sourceIds[i]];
      }
    }
    unencodedBytes += total;
    BloomFilter filter = settings().bloomFilter();
    if (filter != null) {
      Column values = source == null ? column : source;
      for (int i = from; i < to; i++) {
        int at = source == null ? i : column.ids[i];
        filter.insertHash(
            filter.hash(
                Binary.fromReusedByteArray(values.bytes, values.starts[at], values.lengths[at])));
      }
    }
  }

  @Override
  int lookUp(Column column, int from, int to, int limit) {
    byte[] bytes = column.bytes;
    int[] starts = column.starts;
    int[] lengths = column.lengths;
    int[] target = page.ids;
    int shift = page.count - from;
    for (int i = from; i < to; i++) {
      if (lengths[i] > limit) {
        // It alone ends the dictionary, where a copy of it would take more heap than stock needs.
        return i;
      }
      target[i + shift] = dictionary.idOf(bytes, starts[i], lengths[i]);
      if (dictionary.byteCount() > limit) {
        return i + 1;
      }
    }
    return to;
  }

  @Override
  int idOfEntry(Column source, int entry) {
    return dictionary.idOf(source.bytes, source.starts[entry], source.lengths[entry]);
  }

  @Override
  void addPlain(Column column, int from, int to) {
    ValuesWriter deltas = delegate;
    if (deltas != null) {
      for (int i = from; i < to; i++) {
        deltas.writeBytes(
            Binary.fromReusedByteArray(column.bytes, column.starts[i], column.lengths[i]));
      }
      bound(column, from, to);
      return;
    }
    for (int start = from, end; start < to; start = end) {
      long size = 0;
      for (end = start; end < to; end++) {
        long more = size + Integer.BYTES + column.lengths[end];
        if (more > LARGEST_CLAIM && end > start) {
          break;
        }
        size = more;
      }
      addToOneSlab(column, start, end, size);
    }
    bound(column, from, to);
  }

  private void addToOneSlab(Column column, int from, int to, long size) {
    int at = plain.claim(Math.toIntExact(size));
    byte[] slab = plain.slab();
    byte[] bytes = column.bytes;
    int[] starts = column.starts;
    int[] lengths = column.lengths;
    for (int i = from; i < to; i++) {
      int length = lengths[i];
      RawArrays.putInt(slab, at, length);
      RawArrays.append(bytes, starts[i], slab, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
    if (!plainCutter().tryAdd(size)) {
      tell(plainCutter(), lengths, from, to);
    }
  }

  @Override
  BytesInput plainPage() {
    return delegate == null ? plain.cut(plainCutter().finish()) : delegate.getBytes();
  }

  @Override
  void rewritePlain(Column column, int count) {
    addPlain(column, 0, count);
  }

  @Override
  Column entries() {
    entries.bytes = dictionary.bytes();
    entries.starts = dictionary.starts();
    entries.lengths = dictionary.lengths();
    entries.size = dictionary.size();
    return entries;
  }

  @Override
  long dictionaryBytes() {
    return dictionary.byteCount();
  }

  @Override
  BytesInput dictionaryPage(int size, int limit) {
    int end = dictionary.starts()[size - 1] + dictionary.lengths()[size - 1];
    PageCutter cutter = settings().cutters().ofDictionary(end, limit);
    tell(cutter, dictionary.lengths(), 0, size);
    return PageCutter.cut(dictionary.bytes(), 0, cutter.finish());
  }

  @Override
  void clearDictionary(boolean keepTables) {
    if (keepTables) {
      dictionary.clear();
    } else {
      dictionary = new BytesDictionary();
      entries();
    }
  }

  @Override
  void bound(Column column, int from, int to) {
    bounds.widen(column, from, to);
  }

  @Override
  List<?> boundsSoFar() {
    return bounds.asBinaries();
  }

  @Override
  long rawSize() {
    return unencodedBytes + (long) Integer.BYTES * count;
  }

  @Override
  public long unencodedBytes() {
    return unencodedBytes;
  }

  @Override
  public void startPage() {
    super.startPage();
    bounds.clear();
    unencodedBytes = 0;
  }

  @Override
  long retainedByDictionary() {
    return dictionary.retainedBytes();
  }

  private static void tell(PageCutter cutter, int[] lengths, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!cutter.tryAdd((long) Integer.BYTES + lengths[i])) {
        cutter.addBytes(Integer.BYTES);
        cutter.addArrays(1, lengths[i]);
      }
    }
  }

  private static long totalLength(int[] lengths, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total += lengths[i];
    }
    return total;
  }
}
