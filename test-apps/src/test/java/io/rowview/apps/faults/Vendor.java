package io.rowview.apps.faults;

import static net.bytebuddy.matcher.ElementMatchers.nameEndsWith;

import java.lang.instrument.Instrumentation;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import scala.Option;

/**
 * A second agent, which changes what factories of the host hand back. No fingerprint can see that,
 * as none could in a build that was certified without the vendor's own setting.
 */
public final class Vendor {
  public static final String SETTING = "spark.apps.vendor";

  /** The changes that {@link #SETTING} can name. */
  public enum Change {
    TRACKER,
    ENCODING
  }

  private Vendor() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .type(nameEndsWith(".BasicWriteJobStatsTracker"))
        .transform(Saboteur.advice("newTaskInstance", Vendor.class, "TrackerAdvice"))
        .type(nameEndsWith(".ParquetProperties"))
        .transform(Saboteur.advice("newValuesWriter", Vendor.class, "EncodingAdvice"))
        .installOn(instrumentation);
  }

  public static boolean has(Change change) {
    TaskContext task = TaskContext.get();
    return task != null && change.name().equals(task.getLocalProperty(SETTING));
  }

  /** Counts each row twice, so that a row that it does not see shows in Spark's metrics. */
  public static final class DoublingTracker extends BasicWriteTaskStatsTracker {
    public DoublingTracker() {
      super(new Configuration(), Option.empty());
    }

    @Override
    public void newRow(String path, InternalRow row) {
      super.newRow(path, row);
      super.newRow(path, row);
    }
  }

  static final class TrackerAdvice {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) WriteTaskStatsTracker tracker) {
      if (has(Change.TRACKER)) {
        tracker = new DoublingTracker();
      }
    }
  }

  static final class EncodingAdvice {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ColumnDescriptor column,
        @Advice.Return(readOnly = false) ValuesWriter writer) {
      if (has(Change.ENCODING) && column.getPath()[0].equals("id")) {
        writer =
            new DeltaBinaryPackingValuesWriterForLong(64, 1 << 20, new HeapByteBufferAllocator());
      }
    }
  }
}
