package io.rowview.engine.sort;

import io.rowview.engine.host.Unchecked;
import io.rowview.engine.source.Sort;
import java.io.IOException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * A sorter of Spark's, for rows that would cost more in rowview's own structures. They then take
 * the time, heap and disk that they take in stock. No row here may tie with one that rowview
 * orders. It costs nothing until it has a row.
 */
final class StockSorter {
  private final Sort sort;
  private final PrefixComputer.Prefix prefix = new PrefixComputer.Prefix();
  private @Nullable UnsafeExternalRowSorter sorter;
  private @Nullable Iterator<InternalRow> sorted;
  private @Nullable InternalRow next;
  private long added;
  private long taken;

  StockSorter(Sort sort) {
    this.sort = sort;
  }

  /**
   * The prefix is a signed number that never contradicts the order. For a radix sort it must tell
   * all keys apart, but for null.
   */
  void add(UnsafeRow row, long itsPrefix, boolean firstKeyIsNull) {
    prefix.isNull = firstKeyIsNull;
    prefix.value = itsPrefix;
    try {
      sorter().insertRow(row);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
    added++;
  }

  long rows() {
    return added;
  }

  boolean hasRows() {
    return taken < added;
  }

  /** Ends the input. The least row that has not been taken. */
  InternalRow peek() {
    if (next == null) {
      try {
        sorted = sorted == null ? sorter().sort() : sorted;
      } catch (IOException failure) {
        throw Unchecked.rethrow(failure);
      }
      next = sorted.next();
    }
    return next;
  }

  /** The row holds until another is looked at. */
  InternalRow take() {
    InternalRow row = peek();
    next = null;
    taken++;
    return row;
  }

  /** A new comparator of whole rows. */
  BaseOrdering ordering() {
    return sort.ordering();
  }

  long peakBytes() {
    return sorter == null ? 0 : sorter.getPeakMemoryUsage();
  }

  void close() {
    if (sorter != null) {
      sorter.cleanupResources();
    }
  }

  private UnsafeExternalRowSorter sorter() throws IOException {
    if (sorter == null) {
      PrefixComputer given =
          new PrefixComputer() {
            @Override
            public Prefix computePrefix(InternalRow row) {
              return prefix;
            }
          };
      sorter =
          UnsafeExternalRowSorter.create(
              sort.schema(),
              ordering(),
              sort.order().get(0).nullOrdering() == NullsFirst$.MODULE$
                  ? PrefixComparators.LONG
                  : PrefixComparators.LONG_NULLS_LAST,
              given,
              SparkEnv.get().memoryManager().pageSizeBytes(),
              sort.usesRadix());
    }
    return sorter;
  }
}
