package io.rowview.engine.shuffle;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * The order in which Spark deals rows out round-robin, so that a retry places them alike: by their
 * hash, and then by their bytes. Rows that tie are the same bytes, so spills cannot change it.
 *
 * <p>Rows are dealt into buckets by the first byte of their hash. A sorter of Spark's holds and
 * spills each bucket's chunks, in which each row lies behind its hash and its size. The buckets
 * then come back one by one, and each is sorted within the processor's cache. A row that is too
 * large for a chunk, or whose bucket is full, is a record by itself. Spark sorts those, and they
 * are merged in.
 */
final class HashOrder implements BlockSink, AutoCloseable {
  private static final int BUCKETS = 1 << HashBucket.SHARED_BITS;
  private static final int HEADER = 2 * Integer.BYTES;
  private static final int BUDGET_PARTS = 4;

  /** A prefix is a bucket, then this bit if the record is one bare row, then that row's hash. */
  private static final long BARE_ROW = 1L << Integer.SIZE;

  private static final int BUCKET_SHIFT = Integer.SIZE + 1;

  private final PrefixSorter records;
  private final PartitionChunks chunks;
  private final HashBucket bucket;
  private final long mostWeight;
  private final long[] weights = new long[BUCKETS];
  private final UnsafeRow row;
  private long recordCount;
  private long currentBucket;

  /** The sorter must be empty. It is closed with this order. */
  HashOrder(PrefixSorter records, Budget budget) {
    long share = budget.limit() / BUDGET_PARTS;
    this.records = records;
    this.chunks = new PartitionChunks(this::keepChunk, BUCKETS, true, budget);
    this.bucket = new HashBucket(records.fields());
    this.mostWeight = budget.part().tryHold(share) ? share : 0;
    this.row = new UnsafeRow(records.fields());
  }

  @Override
  public void write(RowBlock rows) {
    for (int i = 0; i < rows.count(); i++) {
      deal(rows.row(i));
    }
  }

  @Override
  public void write(UnsafeRow large) {
    deal(large);
  }

  /** Ends the input. */
  void forEach(Consumer<UnsafeRow> consumer) {
    chunks.flushAll();
    records.forEach((record, prefix) -> take(record, prefix, consumer));
    bucket.drain(consumer);
  }

  @Override
  public void close() {
    records.close();
  }

  private void deal(UnsafeRow any) {
    int hash = any.hashCode();
    int itsBucket = (hash >> (Integer.SIZE - HashBucket.SHARED_BITS)) + BUCKETS / 2;
    int size = any.getSizeInBytes();
    long weight = weights[itsBucket] + size + HashBucket.BYTES_PER_ROW;
    int at = weight > mostWeight ? PartitionChunks.NO_ROOM : chunks.claim(itsBucket, HEADER + size);
    if (at == PartitionChunks.NO_ROOM) {
      keep(any, itsBucket, BARE_ROW | Integer.toUnsignedLong(hash));
      return;
    }
    weights[itsBucket] = weight;
    byte[] chunk = chunks.bytesOf(itsBucket);
    RawArrays.putInt(chunk, at, hash);
    RawArrays.putInt(chunk, at + Integer.BYTES, size);
    any.writeToMemory(chunk, (long) Platform.BYTE_ARRAY_OFFSET + at + HEADER);
  }

  /** A number of its own spares the sorter the comparison of a chunk's bytes. */
  private void keepChunk(int itsBucket, byte[] bytes, int from, int length, int rows) {
    row.pointTo(bytes, (long) Platform.BYTE_ARRAY_OFFSET + from, length);
    keep(row, itsBucket, recordCount % BARE_ROW);
  }

  private void keep(UnsafeRow record, int itsBucket, long placeInBucket) {
    records.add(record, (long) itsBucket << BUCKET_SHIFT | placeInBucket);
    recordCount++;
  }

  private void take(UnsafeRow record, long prefix, Consumer<UnsafeRow> consumer) {
    recordCount--;
    if (prefix >> BUCKET_SHIFT != currentBucket) {
      bucket.drain(consumer);
      currentBucket = prefix >> BUCKET_SHIFT;
    }
    if ((prefix & BARE_ROW) != 0) {
      boolean more = bucket.drainBefore(record, (int) prefix, consumer) || recordCount > 0;
      // Spark copies its last row, and LZF's bytes depend on whether a large one lies in an array.
      consumer.accept(more ? record : record.copy());
      return;
    }
    Object base = record.getBaseObject();
    long end = record.getBaseOffset() + record.getSizeInBytes();
    for (long at = record.getBaseOffset(); at < end; at += HEADER + row.getSizeInBytes()) {
      row.pointTo(base, at + HEADER, Platform.getInt(base, at + Integer.BYTES));
      bucket.add(row, Platform.getInt(base, at));
    }
  }
}
