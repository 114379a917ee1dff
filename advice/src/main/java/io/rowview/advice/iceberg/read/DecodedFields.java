package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.RowGroupDecoder;
import io.rowview.engine.chunk.StoredField;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.source.DecodingWatcher;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one file that the decoder takes from Iceberg's readers. While it runs, a reader of
 * nulls has their places in Iceberg's array, so Iceberg's code goes on giving all other fields. If
 * the decoder gives up, Iceberg's readers get their places back, and read the row group again.
 */
final class DecodedFields {
  final int[] ordinals;
  final @Nullable DecodingWatcher watcher;
  private final Task task;
  private final Budget budget;
  private final List<StoredField> fields;
  final List<ColumnDescriptor> columns;
  private final Object[] readers;
  private final Object[] stockReaders;
  private final Object nulls;
  private @Nullable RowGroupDecoder decoder;
  private @Nullable Runnable restart;
  private long rowsLeft;
  private long rowsGiven;

  /**
   * Takes the fields at these places of the array.
   *
   * @param nulls a reader that the array takes, and that reads nothing
   */
  DecodedFields(
      FileReading reading,
      SortedMap<Integer, StoredField> fields,
      StoredLeaves leaves,
      Object[] readers,
      Object nulls) {
    this.task = reading.task();
    this.budget = reading.budget();
    this.watcher = reading.watcher().orElse(null);
    this.ordinals = fields.keySet().stream().mapToInt(Integer::intValue).toArray();
    this.fields = List.copyOf(fields.values());
    this.columns = leaves.columns();
    this.readers = readers;
    this.stockReaders = readers.clone();
    this.nulls = nulls;
  }

  /** The consumer makes Iceberg's readers begin the row group, with the pages that it is given. */
  void beginRowGroup(PageReadStore stock, Consumer<PageReadStore> toIceberg) {
    end();
    rowsLeft = stock.getRowCount();
    rowsGiven = 0;
    if (rowsLeft <= 0
        || !columns.stream().map(stock::getPageReader).allMatch(RowGroupPages::canRepeat)) {
      toIceberg.accept(stock);
      return;
    }
    RowGroupPages pages = new RowGroupPages(stock);
    restart = () -> toIceberg.accept(pages.restored());
    try {
      decoder =
          new RowGroupDecoder(
              fields, chunk -> pages.getPageReader(columns.get(chunk)), rowsLeft, budget);
      for (int i = 0; i < ordinals.length && watcher == null; i++) {
        readers[ordinals[i]] = nulls;
      }
      toIceberg.accept(pages);
    } catch (RuntimeException unsound) {
      giveUp();
    }
  }

  boolean isDecoding() {
    return decoder != null;
  }

  /**
   * Runs a step that decodes some rows, and reads their other fields. If that fails, there is no
   * result, and Iceberg's readers have passed over the rows that were given before.
   */
  <T> Optional<T> attempt(Function<RowGroupDecoder, T> step, LongConsumer passOver) {
    try {
      return Optional.of(step.apply(Objects.requireNonNull(decoder)));
    } catch (RuntimeException unsound) {
      giveUp();
      passOver.accept(rowsGiven);
      return Optional.empty();
    }
  }

  /** The pages are let go with the last row, before Iceberg reads the next row group's. */
  void gave(int rows) {
    task.used(Patch.SCAN);
    rowsGiven += rows;
    rowsLeft -= rows;
    if (rowsLeft == 0) {
      end();
    }
  }

  /** Iceberg's readers hold memory that they must free. */
  void end() {
    System.arraycopy(stockReaders, 0, readers, 0, readers.length);
    budget.tryHold(0);
    decoder = null;
    restart = null;
  }

  private void giveUp() {
    Runnable again = Objects.requireNonNull(restart);
    task.counters().fellBack(Patch.SCAN, rowsLeft);
    end();
    again.run();
  }
}
