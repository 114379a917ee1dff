package io.rowview.advice.iceberg.read;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.source.DecodingWatcher;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.parquet.ParquetValueReader;
import org.apache.iceberg.parquet.VectorizedReader;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * One task's reading of one file.
 *
 * @param row the shape of the rows that Iceberg's reader gives
 */
@Serves(Patch.ICEBERG)
public record FileReading(Task task, Budget budget, Optional<DecodingWatcher> watcher, Shape row) {
  private static final String OF_ROWS = "org.apache.iceberg.parquet.ParquetReader";
  private static final String OF_BATCHES = "org.apache.iceberg.parquet.VectorizedParquetReader";
  private static final HostField ROW_SCHEMA = HostField.of(OF_ROWS, "expectedSchema");
  private static final HostField ROW_MODEL = HostField.of(OF_ROWS + "$FileIterator", "model");
  private static final HostField BATCH_SCHEMA = HostField.of(OF_BATCHES, "expectedSchema");
  private static final HostField BATCH_MODEL = HostField.of(OF_BATCHES + "$FileIterator", "model");
  private static final HostField BATCH_SIZE = HostField.of(OF_BATCHES, "batchSize");

  /**
   * Has the file's iterator, which has read no row yet, take its rows or batches from the decoder.
   */
  @SuppressWarnings("unchecked") // Iceberg's readers for Spark give its rows and batches.
  public static void offer(
      Task task, Optional<DecodingWatcher> watcher, Object file, Object iterator) {
    boolean ofRows = ROW_SCHEMA.owner().isInstance(file);
    HostField model = ofRows ? ROW_MODEL : BATCH_MODEL;
    Object stock = model.get(iterator);
    if (!(ofRows ? ValueReaders.isForSpark(stock) : DecodedBatches.isForSpark(stock))) {
      return;
    }
    Schema schema = (Schema) (ofRows ? ROW_SCHEMA : BATCH_SCHEMA).get(file);
    // Iceberg marks a deleted row in the row itself.
    if (schema.findField(MetadataColumns.IS_DELETED.fieldId()) == null) {
      Shape.of(SparkSchemaUtil.convert(schema))
          .filter(
              row ->
                  !row.has(node -> node.type() instanceof DecimalType)
                      || task.mayUse(Feature.ICEBERG_DECIMALS))
          .map(row -> new FileReading(task, task.budget().half(), watcher, row))
          .flatMap(
              reading ->
                  ofRows
                      ? DecodedRows.inPlaceOf((ParquetValueReader<InternalRow>) stock, reading)
                      : DecodedBatches.inPlaceOf(
                          (VectorizedReader<ColumnarBatch>) stock,
                          reading,
                          BATCH_SIZE.getInt(file)))
          .ifPresent(decoded -> model.set(iterator, decoded));
    }
  }
}
