package io.rowview.advice.shuffle;

import io.rowview.engine.shuffle.MapOutput;
import io.rowview.engine.shuffle.RowBlock;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;

/** What Spark's two writers share: the sum of the rows' sizes, and from 4.1 on their checksums. */
@Serves(Patch.SHUFFLE)
abstract sealed class SparkMapOutput implements MapOutput permits BypassOutput, SortingOutput {
  private static final HostField DATA_SIZE = HostField.of(ShuffleAdvice.SERIALIZER, "dataSize");

  private final SerializerInstance serializer;
  private final Object partitioner;

  /** One for each partition, or none. */
  private final Object[] checksums;

  SparkMapOutput(Object writer, SerializerInstance serializer, Object partitioner) {
    this.serializer = serializer;
    this.partitioner = partitioner;
    this.checksums =
        (Object[]) DynamicMembers.field(writer, "rowBasedChecksums").orElse(new Object[0]);
  }

  static SparkMapOutput of(Object writer) {
    return writer.getClass().getName().equals(ShuffleAdvice.BYPASS_WRITER)
        ? new BypassOutput(writer)
        : new SortingOutput(writer);
  }

  /** Whether the writer can take rows yet. */
  abstract boolean isOpen();

  /** A library may shuffle an exchange's pairs in a way of its own. */
  final Optional<Refusal> refusal() {
    String name = partitioner.getClass().getName();
    return name.endsWith(".PartitionIdPassthrough")
        ? ShuffleSettings.refusalOf(serializer)
        : Refusal.of(Reason.UNKNOWN_CONSUMER, "the shuffle's partitioner is " + name);
  }

  @Override
  public final void count(RowBlock rows, int[] partitions) {
    addToDataSize(rows.rowBytes());
    for (int i = 0; i < rows.count() && checksums.length > 0; i++) {
      addToChecksum(partitions[i], rows.row(i));
    }
  }

  final void count(int partition, UnsafeRow row) {
    addToDataSize(row.getSizeInBytes());
    if (checksums.length > 0) {
      addToChecksum(partition, row);
    }
  }

  private void addToDataSize(long bytes) {
    if (DATA_SIZE.getOrNull(serializer) instanceof SQLMetric dataSize) {
      dataSize.add(bytes);
    }
  }

  /** The checksum of an unsafe row does not take in its key. */
  private void addToChecksum(int partition, UnsafeRow row) {
    ((RowBasedChecksum) checksums[partition]).update(null, row);
  }
}
