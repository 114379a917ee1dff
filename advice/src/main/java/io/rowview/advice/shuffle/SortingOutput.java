package io.rowview.advice.shuffle;

import static io.rowview.advice.shuffle.ShuffleAdvice.SORTING_WRITER;

import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import scala.Tuple2;

/**
 * Spark's writer for many partitions. It keeps records in the task's memory, sorts them by their
 * partition alone, and never looks into them. So a chunk of rows can be one record.
 */
@Serves(Patch.SHUFFLE)
final class SortingOutput extends SparkMapOutput {
  private static final HostField SERIALIZER = HostField.of(SORTING_WRITER, "serializer");
  private static final HostField PARTITIONER = HostField.of(SORTING_WRITER, "partitioner");
  private static final HostField SORTER = HostField.of(SORTING_WRITER, "sorter");
  private static final HostField METRICS = HostField.of(SORTING_WRITER, "writeMetrics");
  private static final HostMethod INSERT_PAIR =
      HostMethod.of(SORTING_WRITER, "insertRecordIntoSorter");
  private static final HostMethod INSERT_BYTES =
      HostMethod.of("org.apache.spark.shuffle.sort.ShuffleExternalSorter", "insertRecord");

  private final Object writer;
  private final Object sorter;

  /** Spark counts a chunk as one. */
  private long uncountedRows;

  SortingOutput(Object writer) {
    super(writer, (SerializerInstance) SERIALIZER.get(writer), PARTITIONER.get(writer));
    this.writer = writer;
    this.sorter = SORTER.get(writer);
  }

  @Override
  boolean isOpen() {
    return true;
  }

  /** Where a setting forces spills, stock spills at the same rows each time, and so must we. */
  @Override
  public boolean takesChunks() {
    SparkConf conf = SparkEnv.get().conf();
    return !conf.contains("spark.shuffle.spill.numElementsForceSpillThreshold")
        && !conf.contains("spark.shuffle.spill.maxSizeInBytesForSpillThreshold");
  }

  @Override
  public void append(int partition, byte[] bytes, int from, int length, int rows) {
    INSERT_BYTES.run(sorter, bytes, (long) Platform.BYTE_ARRAY_OFFSET + from, length, partition);
    uncountedRows += rows - 1;
  }

  @Override
  public void write(int partition, UnsafeRow large) {
    INSERT_PAIR.run(writer, new Tuple2<>(partition, large));
  }

  @Override
  public void finish() {
    ((ShuffleWriteMetricsReporter) METRICS.get(writer)).incRecordsWritten(uncountedRows);
  }
}
