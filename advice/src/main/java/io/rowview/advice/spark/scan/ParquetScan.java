package io.rowview.advice.spark.scan;

import io.rowview.advice.spark.rdd.Closures;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.Function2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * A scan of Parquet files that Spark asks for rows. Its vectorized reader fills batches all the
 * same, and hands them on if it is told to as it opens a file.
 */
public final class ParquetScan {
  private static final String FORMAT =
      "org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat";
  private static final ThreadLocal<Boolean> OPENING = ThreadLocal.withInitial(() -> false);

  private ParquetScan() {}

  /** Whether a reader that is being set up on this thread is one of such a scan. */
  public static boolean wantsBatches() {
    return OPENING.get();
  }

  /** Nothing for another format, which may count on getting rows from the reader. */
  static Optional<Scanner> of(RDD<?> rdd) {
    // Only the function that converts rows takes the partition's index.
    return Closures.ofOperator(rdd, FileSourceScanExec.class)
        .filter(Function2.class::isInstance)
        .filter(unused -> ScannedFiles.beneath(rdd, FORMAT).isPresent())
        .flatMap(
            function ->
                Closures.captured(function, FileSourceScanExec.class)
                    .flatMap(
                        node ->
                            Closures.captured(function, SQLMetric.class)
                                .map(
                                    rows ->
                                        (partition, input) ->
                                            new BatchScan(
                                                listened -> inBatches(input),
                                                node.schema(),
                                                rows::add))));
  }

  /** A file is opened when the iterator is asked whether it has more. */
  private static Iterator<Object> inBatches(Iterator<?> files) {
    return new AbstractIterator<>() {
      @Override
      public boolean hasNext() {
        OPENING.set(true);
        try {
          return files.hasNext();
        } finally {
          OPENING.set(false);
        }
      }

      @Override
      public Object next() {
        return files.next();
      }
    };
  }
}
