package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.engine.format.parquet.StockColumn;
import io.rowview.engine.format.parquet.StockWriter;
import io.rowview.engine.host.ExactClass;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.impl.ColumnWriteStoreV1;
import org.apache.parquet.column.impl.ColumnWriteStoreV2;
import org.apache.parquet.hadoop.ParquetFileWriter;

/** The private parts of parquet-java's store of columns, whichever writer fills it. */
@Serves(Patch.PARQUET)
public abstract class StoreAdapter implements StockWriter {
  private static final String STORE = "org.apache.parquet.column.impl.ColumnWriteStoreBase";
  private static final HostField ROW_COUNT = HostField.of(STORE, "rowCount");
  private static final HostField NEXT_PAGE_CHECK = HostField.of(STORE, "rowCountForNextSizeCheck");

  /** Below this, parquet-java fails on its first page of ids. */
  private static final int SMALLEST_DICTIONARY = 64;

  private final ParquetGeneration parquet;
  private ColumnWriteStore store;

  protected StoreAdapter(ParquetGeneration parquet, ColumnWriteStore first) {
    this.parquet = parquet;
    this.store = first;
  }

  /**
   * Has the writer look at the size of its row group, and returns the store that it goes on with.
   */
  protected abstract ColumnWriteStore storeAfterCheck();

  protected abstract void setRecordCount(long rows);

  /**
   * The class of the writer itself, or of a part around the store, unless it is the expected one.
   */
  protected abstract Optional<String> unknownWriter();

  /** The argument is the writer's own name for the dictionary's size. */
  public final Optional<Refusal> refusalOfPages(String dictionarySetting) {
    return properties().getDictionaryPageSizeThreshold() < SMALLEST_DICTIONARY
        ? Refusal.of(Reason.BAD_SETTING, dictionarySetting)
        : Optional.empty();
  }

  /** A factory may have made a part that is not the one we imitate. */
  public final Optional<Refusal> refusalOfParts() {
    return unknownWriter()
        .or(() -> ExactClass.firstOther(store, ColumnWriteStoreV1.class, ColumnWriteStoreV2.class))
        .or(this::unknownPartOfColumns)
        .map(name -> new Refusal(Reason.UNKNOWN_BUILD, "parquet-java writes with a " + name));
  }

  @Override
  public final StockColumn column(ColumnDescriptor descriptor) {
    return new ColumnAdapter(parquet, store.getColumnWriter(descriptor));
  }

  @Override
  public final long nextPageCheck() {
    return (Long) NEXT_PAGE_CHECK.get(store);
  }

  @Override
  public final long bufferedBytes() {
    return store.getBufferedSize();
  }

  @Override
  public final void setRowsInGroup(long rows) {
    ROW_COUNT.set(store, rows);
    setRecordCount(rows);
  }

  /** The store looks at its pages as a row ends, so the last row is ended once more. */
  @Override
  public final void checkPages() {
    ROW_COUNT.addLong(store, -1);
    store.endRecord();
  }

  @Override
  public final boolean checkRowGroup() {
    ColumnWriteStore before = store;
    store = storeAfterCheck();
    return store != before;
  }

  /** Writes no footer. */
  protected static void closeStreamOf(ParquetFileWriter file) throws IOException {
    ParquetStream.close(file);
  }

  private Optional<String> unknownPartOfColumns() {
    for (ColumnDescriptor descriptor : schema().getColumns()) {
      Optional<String> unknown =
          KnownColumnParts.ofWriter(store.getColumnWriter(descriptor))
              .or(() -> column(descriptor).unknownPart());
      if (unknown.isPresent()) {
        return unknown;
      }
    }
    return Optional.empty();
  }
}
