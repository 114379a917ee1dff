package io.rowview.engine.verify;

import io.rowview.engine.host.Unchecked;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/**
 * Gives a sort's input to a sorter of Spark's too, as Spark's own code builds it.
 *
 * @param sorted takes that sorter's output, once the input has ended
 */
record StockSorted(SortInput input, Consumer<Iterator<InternalRow>> sorted) implements SortInput {
  @Override
  public void drain(ReadRequest request) {
    UnsafeExternalRowSorter sorter = newStockSorter();
    input.drain(request.withStockRowsFor(row -> insert(sorter, row)));
    try {
      sorted.accept(sorter.sort());
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  @Override
  public Sort sort() {
    return input.sort();
  }

  @Override
  public boolean mayGiveColumns(StructType schema) {
    return input.mayGiveColumns(schema);
  }

  @Override
  public UnsafeExternalRowSorter newStockSorter() {
    return input.newStockSorter();
  }

  private static void insert(UnsafeExternalRowSorter sorter, InternalRow row) {
    try {
      sorter.insertRow((UnsafeRow) row);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }
}
