package io.rowview.advice.spark.write;

import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostConstructor;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;

/**
 * The members of Spark's description of a write that are private, or that mention a {@code Seq}.
 */
@Serves({Patch.VIEWS, Patch.GROUP, Patch.WRITERS, Patch.DELTA})
final class Descriptions {
  private static final HostMethod ALL_COLUMNS =
      HostMethod.of(WriteJobDescription.class, "allColumns");
  private static final HostMethod DATA_COLUMNS =
      HostMethod.of(WriteJobDescription.class, "dataColumns");
  private static final HostMethod PARTITION_COLUMNS =
      HostMethod.of(WriteJobDescription.class, "partitionColumns");
  private static final HostMethod TRACKERS =
      HostMethod.of(WriteJobDescription.class, "statsTrackers");
  private static final HostField FACTORY =
      HostField.of(WriteJobDescription.class, "outputWriterFactory");
  private static final HostConstructor DESCRIPTION = HostConstructor.of(WriteJobDescription.class);

  private Descriptions() {}

  static List<Attribute> allColumns(WriteJobDescription job) {
    return Seqs.toList(ALL_COLUMNS.call(job), Attribute.class);
  }

  static List<Attribute> dataColumns(WriteJobDescription job) {
    return Seqs.toList(DATA_COLUMNS.call(job), Attribute.class);
  }

  static List<Attribute> partitionColumns(WriteJobDescription job) {
    return Seqs.toList(PARTITION_COLUMNS.call(job), Attribute.class);
  }

  static List<WriteJobStatsTracker> trackers(WriteJobDescription job) {
    return Seqs.toList(TRACKERS.call(job), WriteJobStatsTracker.class);
  }

  /** Each task has a description of its own, since it comes with the task's closure. */
  static void setFactory(WriteJobDescription job, OutputWriterFactory factory) {
    FACTORY.set(job, factory);
  }

  /** The same write with another factory, and with no trackers. */
  static WriteJobDescription untracked(WriteJobDescription job, OutputWriterFactory factory) {
    return (WriteJobDescription)
        DESCRIPTION.call(
            job.uuid(),
            job.serializableHadoopConf(),
            factory,
            ALL_COLUMNS.call(job),
            DATA_COLUMNS.call(job),
            PARTITION_COLUMNS.call(job),
            job.bucketSpec(),
            job.path(),
            scala.collection.immutable.Map$.MODULE$.empty(),
            job.maxRecordsPerFile(),
            job.timeZoneId(),
            Seqs.of(List.of()));
  }
}
