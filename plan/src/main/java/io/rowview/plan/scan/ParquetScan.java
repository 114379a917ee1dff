package io.rowview.plan.scan;

import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.RecordReaderIterator;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.Function1;
import scala.Function2;

/**
 * A scan of Parquet files that Spark asks for rows. Its vectorized reader fills batches all the
 * same, and hands them on if it is told to as it opens a file.
 */
final class ParquetScan {
  private static final String FORMAT =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat";

  private ParquetScan() {}

  /** Nothing for another format, which may count on getting rows from the reader. */
  static Optional<Scanner> of(RDD<?> rdd) {
    // Only the function that converts rows takes the partition's index.
    Optional<Object> function =
        Closures.ofOperator(rdd, FileSourceScanExec.class).filter(Function2.class::isInstance);
    Optional<FileSourceScanExec> node =
        function.flatMap(found -> Closures.captured(found, FileSourceScanExec.class));
    Optional<SQLMetric> rows = function.flatMap(found -> Closures.captured(found, SQLMetric.class));
    Optional<ScannedFiles> files = rows.flatMap(unused -> ScannedFiles.beneath(rdd, FORMAT));
    if (node.isEmpty() || files.isEmpty()) {
      return Optional.empty();
    }
    Function1<Object, Object> open = files.get().readFunction();
    files.get().readWith((Function1<Object, Object>) file -> inBatches(open.apply(file)));
    return Optional.of(
        (partition, input) ->
            new BatchScan(listened -> input, node.get().schema(), rows.orElseThrow()::add));
  }

  /** The file has just been opened, and nothing has been read of it. */
  private static Object inBatches(Object file) {
    if (file.getClass() == RecordReaderIterator.class
        && DynamicMembers.field(file, "rowReader").orElse(null)
            instanceof VectorizedParquetRecordReader reader) {
      reader.enableReturningBatches();
    }
    return file;
  }
}
