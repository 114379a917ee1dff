package io.rowview.bench.kernels;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.LongDictionary;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainBinaryDictionaryValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainLongDictionaryValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Finds each value's id in a dictionary that earlier pages have filled. */
@SuppressWarnings("NullAway.Init")
public class DictionaryBenchmark extends Kernel {
  @Param({"8", "1000", "20000"})
  public int distinct;

  private final int[] ids = new int[VALUES];
  private final LongDictionary longDictionary = new LongDictionary();
  private final BytesDictionary stringDictionary = new BytesDictionary();
  private final DictionaryValuesWriter stockLongs =
      new PlainLongDictionaryValuesWriter(
          PAGE_BYTES, Encoding.RLE_DICTIONARY, Encoding.PLAIN, new HeapByteBufferAllocator());
  private final DictionaryValuesWriter stockStrings =
      new PlainBinaryDictionaryValuesWriter(
          PAGE_BYTES, Encoding.RLE_DICTIONARY, Encoding.PLAIN, new HeapByteBufferAllocator());

  private Column longs;
  private Column strings;

  @Setup
  public void draw() {
    longs = longs(distinct);
    strings = strings(distinct);
  }

  @Benchmark
  public int[] longsRowview() {
    longDictionary.idsOf(longs.values, 0, VALUES, ids, 0);
    return ids;
  }

  @Benchmark
  public Object longsStock() {
    stockLongs.reset();
    for (int i = 0; i < VALUES; i++) {
      stockLongs.writeLong(longs.values[i]);
    }
    return stockLongs;
  }

  @Benchmark
  public int[] stringsRowview() {
    for (int i = 0; i < VALUES; i++) {
      ids[i] = stringDictionary.idOf(strings.bytes, strings.starts[i], strings.lengths[i]);
    }
    return ids;
  }

  @Benchmark
  public Object stringsStock() {
    stockStrings.reset();
    for (int i = 0; i < VALUES; i++) {
      stockStrings.writeBytes(
          Binary.fromReusedByteArray(strings.bytes, strings.starts[i], strings.lengths[i]));
    }
    return stockStrings;
  }
}
