package io.rowview.host;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SortPrefixUtils;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter.PrefixComputer;

/** The sorter that a {@code SortExec} has made for this task. */
public final class StockSorter {
  private static final Field PREFIX =
      Private.field(UnsafeExternalRowSorter.class, "prefixComputer");

  private StockSorter() {}

  /** Spark 4.1.0 and 4.1.1 keep it in a thread-local. */
  public static UnsafeExternalRowSorter of(SortExec sort) {
    Object held = Private.get(sort, "rowSorter");
    return (UnsafeExternalRowSorter)
        Objects.requireNonNull(held instanceof ThreadLocal<?> local ? local.get() : held);
  }

  /** Whether Spark would radix-sort, which it does on a single key that fits a long. */
  public static boolean usesRadix(SortExec sort) {
    List<SortOrder> order = Seqs.get(sort, "sortOrder", SortOrder.class);
    return (Boolean) Private.get(sort, "enableRadixSort")
        && order.size() == 1
        && SortPrefixUtils.canSortFullyWithPrefix(order.get(0));
  }

  /** Rows go to the consumer instead of the sorter: the advice on {@code insertRow} looks here. */
  public static void divert(SortExec sort, Consumer<Object> consumer) {
    final class Diverter extends PrefixComputer implements Consumer<Object> {
      @Override
      public void accept(Object row) {
        consumer.accept(row);
      }

      @Override
      public Prefix computePrefix(InternalRow row) {
        throw new IllegalStateException("UnsafeExternalRowSorter.insertRow has lost its advice");
      }
    }
    Private.set(PREFIX, of(sort), new Diverter());
  }

  /** Rows go to the consumer and to the sorter. */
  public static void tee(SortExec sort, Consumer<Object> consumer) {
    PrefixComputer stock = (PrefixComputer) Private.get(PREFIX, of(sort));
    PrefixComputer both =
        new PrefixComputer() {
          @Override
          public Prefix computePrefix(InternalRow row) {
            consumer.accept(row);
            return stock.computePrefix(row);
          }
        };
    Private.set(PREFIX, of(sort), both);
  }
}
