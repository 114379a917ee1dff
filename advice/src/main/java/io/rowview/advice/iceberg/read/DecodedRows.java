package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.RowGroupDecoder;
import io.rowview.engine.chunk.StoredField;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.GetterReader;
import io.rowview.engine.source.DecodingWatcher;
import io.rowview.engine.view.DecodedRow;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.iceberg.parquet.ParquetValueReader;
import org.apache.iceberg.parquet.ParquetValueReaders;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Iceberg's reader of rows, and gives {@link DecodedRow}s. Iceberg's interface
 * names a type that is not public, so it extends a reader of one column, which it never uses.
 */
@Serves(Patch.ICEBERG)
final class DecodedRows extends ParquetValueReaders.PrimitiveReader<InternalRow> {
  private static final HostMethod BEGIN =
      HostMethod.of("org.apache.iceberg.parquet.ParquetValueReader", "setPageSource");

  private final ParquetValueReader<InternalRow> stock;
  private final FileReading reading;
  private final DecodedFields decoded;
  private final int[] leftToIceberg;
  private final GetterReader getters = GetterReader.forRows();
  private Column[] columns = {};
  private int next;

  private DecodedRows(
      ParquetValueReader<InternalRow> stock,
      FileReading reading,
      DecodedFields decoded,
      int[] leftToIceberg) {
    super(decoded.columns.get(0));
    this.stock = stock;
    this.reading = reading;
    this.decoded = decoded;
    this.leftToIceberg = leftToIceberg;
  }

  static Optional<Object> inPlaceOf(ParquetValueReader<InternalRow> stock, FileReading reading) {
    Object[] readers = ValueReaders.fieldsOf(stock);
    List<Shape> shapes = reading.row().children();
    if (readers.length != shapes.size()) {
      return Optional.empty();
    }
    StoredLeaves leaves = new StoredLeaves();
    SortedMap<Integer, StoredField> fields = new TreeMap<>();
    for (int i = 0; i < readers.length; i++) {
      Optional<StoredField> field = ValueReaders.stored(readers[i], shapes.get(i), leaves);
      if (field.isPresent()) {
        fields.put(i, field.get());
      } else if (!ValueReaders.mayBeLeft(readers[i], shapes.get(i))) {
        reading
            .task()
            .declined(
                Patch.SCAN,
                Reason.UNSUPPORTED_TYPE,
                shapes.get(i).type().simpleString() + " as Iceberg has stored it");
        return Optional.empty();
      }
    }
    int[] left = IntStream.range(0, readers.length).filter(i -> !fields.containsKey(i)).toArray();
    return fields.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new DecodedRows(
                stock,
                reading,
                new DecodedFields(reading, fields, leaves, readers, ParquetValueReaders.nulls()),
                left));
  }

  @Override
  public InternalRow read(@Nullable InternalRow reuse) {
    if (next == rows() && decoded.isDecoding()) {
      columns = decoded.attempt(this::decode, this::passOver).orElse(new Column[0]);
      next = 0;
    }
    // Iceberg's reader reuses only a row of its own.
    return next < rows() ? new DecodedRow(columns, next++) : stock.read(reuse);
  }

  @Override
  public void setPageSource(PageReadStore pages, long firstRow) {
    decoded.beginRowGroup(pages, given -> stock.setPageSource(given, firstRow));
  }

  /** Iceberg calls this one from version 1.8 on. */
  public void setPageSource(PageReadStore pages) {
    decoded.beginRowGroup(pages, given -> BEGIN.run(stock, given));
  }

  private int rows() {
    return columns.length == 0 ? 0 : columns[0].size;
  }

  private Column[] decode(RowGroupDecoder decoder) {
    Column[] own = decoder.next();
    int count = own[0].size;
    Column[] all = new Column[reading.row().children().size()];
    for (int i = 0; i < own.length; i++) {
      all[decoded.ordinals[i]] = own[i];
    }
    for (int ordinal : leftToIceberg) {
      all[ordinal] = new Column(reading.row().child(ordinal));
    }
    DecodingWatcher watcher = decoded.watcher;
    InternalRow row = null;
    for (int position = 0;
        position < count && (watcher != null || leftToIceberg.length > 0);
        position++) {
      row = stock.read(row);
      for (int ordinal : leftToIceberg) {
        getters.tryAppend(all[ordinal], row, ordinal, Long.MAX_VALUE);
      }
      for (int i = 0; watcher != null && i < own.length; i++) {
        watcher.decoded(own[i].shape, new DecodedRow(all, position), row, decoded.ordinals[i]);
      }
    }
    decoded.gave(count);
    reading.task().counters().decodedRows();
    return all;
  }

  private void passOver(long count) {
    InternalRow row = null;
    for (long i = 0; i < count; i++) {
      row = stock.read(row);
    }
  }
}
