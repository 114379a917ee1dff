package io.rowview.plan.scan;

import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDD;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetPartitionReaderFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's V2 scan of Parquet files, asked for rows. One vectorized reader gives those, and batches.
 */
@Serves(Patch.VIEWS)
final class V2ParquetScan {
  private static final HostField READERS =
      HostField.of(DataSourceRDD.class, "partitionReaderFactory");
  private static final HostField GIVES_BATCHES = HostField.of(DataSourceRDD.class, "columnarReads");
  private static final HostField VECTORIZED =
      HostField.of(ParquetPartitionReaderFactory.class, "enableVectorizedReader");
  private static final HostField SCHEMA =
      HostField.of(ParquetPartitionReaderFactory.class, "resultSchema");

  private V2ParquetScan() {}

  static Optional<Scanner> of(RDD<?> rdd, Task task) {
    Optional<SQLMetric> rows =
        Closures.ofOperator(rdd, DataSourceV2ScanExecBase.class)
            .flatMap(function -> Closures.captured(function, SQLMetric.class));
    return rows.filter(unused -> task.mayUse(Feature.V2_SCANS))
        .flatMap(unused -> readInBatches(Closures.parentOf(rdd)))
        .map(
            schema ->
                (partition, input) ->
                    new BatchScan(listened -> input, schema, rows.orElseThrow()::add));
  }

  /** Returns the schema, if the source now gives batches in place of rows. */
  private static Optional<StructType> readInBatches(RDD<?> source) {
    if (source.getClass() != DataSourceRDD.class
        || Closures.isKept(source)
        || (Boolean) GIVES_BATCHES.get(source)
        || !(READERS.get(source) instanceof ParquetPartitionReaderFactory readers)
        || readers.getClass() != ParquetPartitionReaderFactory.class
        || readers.aggregation().isDefined()
        || !(Boolean) VECTORIZED.get(readers)) {
      return Optional.empty();
    }
    GIVES_BATCHES.set(source, true);
    return Optional.of((StructType) SCHEMA.get(readers));
  }
}
