package io.rowview.advice.iceberg.read;

import io.rowview.engine.chunk.RowGroupDecoder;
import io.rowview.engine.chunk.StoredField;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.source.DecodingWatcher;
import io.rowview.engine.view.VectorView;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.parquet.VectorizedReader;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Takes the place of Iceberg's reader of batches, and gives batches of the same rows. */
@Serves(Patch.ICEBERG)
final class DecodedBatches implements VectorizedReader<ColumnarBatch> {
  private static final String BATCH =
      "org.apache.iceberg.spark.data.vectorized.ColumnarBatchReader";
  private static final String VECTOR = "org.apache.iceberg.arrow.vectorized.VectorizedArrowReader";
  private static final HostField READERS =
      HostField.of("org.apache.iceberg.arrow.vectorized.BaseBatchReader", "readers");
  private static final HostField COLUMN = HostField.of(VECTOR, "columnDescriptor");
  private static final HostMethod NULLS = HostMethod.of(VECTOR, "nulls");
  private static final HostMethod BEGIN =
      HostMethod.of("org.apache.iceberg.parquet.VectorizedReader", "setRowGroupInfo");

  private final VectorizedReader<ColumnarBatch> stock;
  private final DecodedFields decoded;
  private final int batchSize;
  private boolean wasDecoding;

  private DecodedBatches(
      VectorizedReader<ColumnarBatch> stock, DecodedFields decoded, int batchSize) {
    this.stock = stock;
    this.decoded = decoded;
    this.batchSize = batchSize;
  }

  /**
   * Before version 1.11 the reader applies a file's deletes by itself, and looks at its vectors.
   */
  static boolean isForSpark(Object reader) {
    return reader.getClass().getName().equals(BATCH)
        && DynamicMembers.field(reader, "deletes").stream()
            .noneMatch(
                filter ->
                    Stream.of("hasPosDeletes", "hasEqDeletes")
                        .anyMatch(has -> (Boolean) DynamicMembers.call(filter, has)));
  }

  /**
   * Iceberg's vectors lie off the heap. So it keeps the columns that the budget has no room for.
   */
  static Optional<Object> inPlaceOf(
      VectorizedReader<ColumnarBatch> stock, FileReading reading, int batchSize) {
    Object[] readers = (Object[]) READERS.get(stock);
    List<Shape> shapes = reading.row().children();
    long most = RowGroupDecoder.levelsIn(reading.budget()) / Math.max(1, batchSize);
    StoredLeaves leaves = new StoredLeaves();
    SortedMap<Integer, StoredField> fields = new TreeMap<>();
    for (int i = 0;
        i < readers.length && readers.length == shapes.size() && fields.size() < most;
        i++) {
      int ordinal = i;
      if (COLUMN.getOrNull(readers[i]) instanceof ColumnDescriptor column
          && readers[i].getClass() == COLUMN.owner()) {
        leaves.add(column, shapes.get(i), false).ifPresent(field -> fields.put(ordinal, field));
      }
    }
    return fields.isEmpty() || batchSize <= 0
        ? Optional.empty()
        : Optional.of(
            new DecodedBatches(
                stock,
                new DecodedFields(reading, fields, leaves, readers, NULLS.call(NULLS.owner())),
                batchSize));
  }

  @Override
  public ColumnarBatch read(@Nullable ColumnarBatch reuse, int rows) {
    Optional<ColumnarBatch> batch =
        decoded.isDecoding()
            ? decoded.attempt(
                decoder -> decode(decoder, reuse, rows), count -> passOver(reuse, count))
            : Optional.empty();
    return batch.orElseGet(() -> readByIceberg(reuse, rows));
  }

  @Override
  public void setRowGroupInfo(
      PageReadStore pages, Map<ColumnPath, ColumnChunkMetaData> chunks, long firstRow) {
    decoded.beginRowGroup(pages, given -> stock.setRowGroupInfo(given, chunks, firstRow));
  }

  /** Iceberg calls this one from version 1.8 on. */
  public void setRowGroupInfo(PageReadStore pages, Map<ColumnPath, ColumnChunkMetaData> chunks) {
    decoded.beginRowGroup(pages, given -> BEGIN.run(stock, given, chunks));
  }

  @Override
  public void setBatchSize(int rows) {
    stock.setBatchSize(rows);
  }

  @Override
  public void close() {
    decoded.end();
    stock.close();
  }

  private ColumnarBatch decode(RowGroupDecoder decoder, @Nullable ColumnarBatch reuse, int rows) {
    Column[] own = decoder.next(rows);
    ColumnarBatch others = readByIceberg(reuse, rows);
    ColumnVector[] vectors = new ColumnVector[others.numCols()];
    Arrays.setAll(vectors, others::column);
    for (int i = 0; i < own.length; i++) {
      vectors[decoded.ordinals[i]] = new VectorView(own[i]);
    }
    ColumnarBatch batch = new ColumnarBatch(vectors, rows);
    DecodingWatcher watcher = decoded.watcher;
    for (int row = 0; watcher != null && row < rows; row++) {
      for (int i = 0; i < own.length; i++) {
        watcher.decoded(own[i].shape, batch.getRow(row), others.getRow(row), decoded.ordinals[i]);
      }
    }
    decoded.gave(rows);
    return batch;
  }

  /** Its readers can reuse only what they have given themselves, and free that if told not to. */
  private ColumnarBatch readByIceberg(@Nullable ColumnarBatch reuse, int rows) {
    boolean sameReaders = wasDecoding == decoded.isDecoding();
    wasDecoding = decoded.isDecoding();
    return stock.read(sameReaders ? reuse : null, rows);
  }

  private void passOver(@Nullable ColumnarBatch reuse, long rows) {
    for (long done = 0; done < rows; done += batchSize) {
      readByIceberg(reuse, batchSize);
    }
  }
}
