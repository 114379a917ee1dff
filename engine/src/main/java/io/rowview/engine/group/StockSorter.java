package io.rowview.engine.group;

import io.rowview.engine.host.Unchecked;
import java.io.IOException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * A sorter of Spark's, for the rows whose keys rowview cannot afford to hold apart from them. Those
 * rows then take the time, heap and disk that they take in stock. They are chosen by their keys
 * alone, so none ties with a row that rowview orders. It costs nothing until it has a row.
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

  /** The prefix is a signed number that never contradicts the order. */
  void add(UnsafeRow row, long itsPrefix) {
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
              PrefixComparators.LONG,
              given,
              SparkEnv.get().memoryManager().pageSizeBytes(),
              false);
    }
    return sorter;
  }
}
