package io.rowview.advice.spark.write;

import io.rowview.engine.format.Format;
import io.rowview.engine.host.ExactClass;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.write.WriteJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.BasicWriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataSingleWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.SingleDirectoryDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;

/** A write, as Spark's description has it. */
final class SparkWriteJob implements WriteJob {
  private final WriteJobDescription description;
  private final List<Attribute> columns;
  private final OutputWriterFactory factory;
  private final Optional<Format> format;
  private final Optional<Table> table;

  SparkWriteJob(WriteJobDescription description, List<Format> formats, Optional<Table> table) {
    this.table = table;
    this.description = description;
    this.columns = Descriptions.allColumns(description);
    this.factory = description.outputWriterFactory();
    this.format = formats.stream().filter(known -> known.isMadeBy(factory)).findFirst();
  }

  @Override
  public List<Attribute> columns() {
    return columns;
  }

  @Override
  public int[] dataOrdinals() {
    return Descriptions.dataColumns(description).stream()
        .mapToInt(column -> Expressions.ordinalOf(column, columns))
        .toArray();
  }

  @Override
  public StructType dataSchema() {
    return Expressions.schemaOf(Descriptions.dataColumns(description));
  }

  @Override
  public List<Expression> fileKeys() {
    List<Expression> keys = new ArrayList<>(Descriptions.partitionColumns(description));
    if (description.bucketSpec().isDefined()) {
      keys.add(description.bucketSpec().get().bucketIdExpression());
    }
    return keys;
  }

  @Override
  public long maxRowsPerFile() {
    return description.maxRecordsPerFile() > 0 ? description.maxRecordsPerFile() : Long.MAX_VALUE;
  }

  @Override
  public Configuration hadoopConf() {
    return description.serializableHadoopConf().value();
  }

  @Override
  public OutputWriterFactory factory() {
    return factory;
  }

  @Override
  public Optional<Format> format() {
    return format;
  }

  @Override
  public Optional<String> unknownTracker() {
    return Descriptions.trackers(description).stream()
        .flatMap(tracker -> obstacleIn(tracker).stream())
        .findFirst();
  }

  private Optional<String> obstacleIn(WriteJobStatsTracker tracker) {
    if (tracker.getClass() == BasicWriteJobStatsTracker.class) {
      return ExactClass.firstOther(tracker.newTaskInstance(), BasicWriteTaskStatsTracker.class);
    }
    return table.isPresent()
        ? table.get().obstacleIn(tracker, dataSchema())
        : Optional.of(tracker.getClass().getName());
  }

  @Override
  public Consumer<InternalRow> stockRouting(OutputWriterFactory files) {
    WriteJobDescription copy = Descriptions.untracked(description, files);
    scala.collection.immutable.Map<String, SQLMetric> noMetrics =
        scala.collection.immutable.Map$.MODULE$.empty();
    FileFormatDataWriter writer =
        fileKeys().isEmpty()
            ? new SingleDirectoryDataWriter(copy, null, new NoCommit(), noMetrics)
            : new DynamicPartitionDataSingleWriter(copy, null, new NoCommit(), noMetrics);
    return writer::write;
  }
}
