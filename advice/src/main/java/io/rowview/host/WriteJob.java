package io.rowview.host;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.internal.io.FileCommitProtocol;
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
import org.apache.spark.sql.types.StructType;

/** What Spark's description of a write says about its rows and about who will see them. */
public final class WriteJob {
  private static final Pattern OWN_FORMATS =
      Pattern.compile(
          "org\\.apache\\.spark\\.sql\\.execution\\.datasources\\.\\w+\\."
              + "(ParquetUtils|(Orc|Json|CSV|Text|Xml)FileFormat)\\$\\$anon\\$\\d+");

  private final WriteJobDescription description;
  private final List<Attribute> columns;

  public WriteJob(WriteJobDescription description) {
    this.description = description;
    this.columns = Seqs.get(description, "allColumns", Attribute.class);
  }

  public WriteJobDescription description() {
    return description;
  }

  /** The fields of an input row, partition columns included. */
  public List<Attribute> columns() {
    return columns;
  }

  public StructType schema() {
    return Expressions.schemaOf(columns);
  }

  /** Where the columns that go into files lie in an input row. */
  public int[] dataOrdinals() {
    return Seqs.get(description, "dataColumns", Attribute.class).stream()
        .mapToInt(column -> Expressions.ordinalOf(column, columns))
        .toArray();
  }

  /** What decides a row's file: the partition columns, then the bucket id. Not bound. */
  public List<Expression> fileKeys() {
    List<Expression> keys = Seqs.get(description, "partitionColumns", Expression.class);
    if (description.bucketSpec().isDefined()) {
      keys.add(description.bucketSpec().get().bucketIdExpression());
    }
    return keys;
  }

  public long maxRowsPerFile() {
    return description.maxRecordsPerFile() > 0 ? description.maxRecordsPerFile() : Long.MAX_VALUE;
  }

  public Configuration hadoopConf() {
    return description.serializableHadoopConf().value();
  }

  public String formatName() {
    return description.outputWriterFactory().getClass().getName();
  }

  public boolean isParquet() {
    return formatName().contains(".datasources.parquet.");
  }

  public boolean isOrc() {
    return formatName().contains(".datasources.orc.");
  }

  /** Spark's data writer for this write, but with another format and committer, and no trackers. */
  public FileFormatDataWriter newDataWriter(
      OutputWriterFactory format, FileCommitProtocol committer) {
    Object noEntries = scala.collection.immutable.Map$.MODULE$.empty();
    Object copy =
        Private.construct(
            WriteJobDescription.class,
            description.uuid(),
            description.serializableHadoopConf(),
            format,
            Private.call(description, "allColumns"),
            Private.call(description, "dataColumns"),
            Private.call(description, "partitionColumns"),
            description.bucketSpec(),
            description.path(),
            noEntries,
            description.maxRecordsPerFile(),
            description.timeZoneId(),
            Seqs.of(List.of()));
    Class<?> kind =
        fileKeys().isEmpty()
            ? SingleDirectoryDataWriter.class
            : DynamicPartitionDataSingleWriter.class;
    return (FileFormatDataWriter) Private.construct(kind, copy, null, committer, noEntries);
  }

  public boolean hasSparksOwnFormat() {
    return OWN_FORMATS.matcher(formatName()).matches();
  }

  /** The class of a stats tracker that may look at rows. Spark's own only counts them. */
  public Optional<String> unknownTracker() {
    List<WriteJobStatsTracker> trackers =
        Seqs.get(description, "statsTrackers", WriteJobStatsTracker.class);
    return ExactClass.firstOtherOf(trackers, BasicWriteJobStatsTracker.class)
        .or(
            () ->
                ExactClass.firstOtherOf(
                    trackers.stream().map(WriteJobStatsTracker::newTaskInstance).toList(),
                    BasicWriteTaskStatsTracker.class));
  }

  public StructType dataSchema() {
    return Expressions.schemaOf(Seqs.get(description, "dataColumns", Attribute.class));
  }

  public boolean isJson() {
    return formatName().contains(".datasources.json.");
  }

  public boolean isXml() {
    return formatName().contains(".datasources.xml.");
  }

  /** Each task has a description of its own, since it comes with the task's closure. */
  public void setFormat(OutputWriterFactory factory) {
    Private.set(description, "outputWriterFactory", factory);
  }

  public FormatPool pool() {
    return isParquet()
        ? FormatPool.ofParquet(hadoopConf())
        : isOrc() ? FormatPool.ofOrc(hadoopConf()) : FormatPool.NONE;
  }
}
