package io.rowview.engine.shuffle;

import io.rowview.engine.host.Unchecked;
import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;
import org.apache.spark.util.collection.unsafe.sort.UnsafeSorterIterator;

/** A sorter of Spark's, which orders records by a signed prefix and then by their bytes. */
public record PrefixSorter(UnsafeExternalSorter sorter, int fields) implements AutoCloseable {
  public void add(UnsafeRow record, long prefix) {
    try {
      sorter.insertRecord(
          record.getBaseObject(), record.getBaseOffset(), record.getSizeInBytes(), prefix, false);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  /** Ends the input. A record holds for its call, even if the sorter has to spill meanwhile. */
  public void forEach(ObjLongConsumer<UnsafeRow> consumer) {
    UnsafeRow record = new UnsafeRow(fields);
    try {
      for (UnsafeSorterIterator sorted = sorter.getSortedIterator(); sorted.hasNext(); ) {
        sorted.loadNext();
        record.pointTo(sorted.getBaseObject(), sorted.getBaseOffset(), sorted.getRecordLength());
        consumer.accept(record, sorted.getKeyPrefix());
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public void close() {
    sorter.cleanupResources();
  }
}
