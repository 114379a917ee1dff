package io.rowview.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.WriteJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileNameSpec;
import org.apache.spark.internal.io.HadoopMapReduceCommitProtocol;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataSingleWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Option;

/**
 * A write to files in memory, partitioned by its first column. It plays Spark's description of the
 * write, its data writer and its format.
 */
public final class FakeWrite implements WriteJob, DataWriter, Format {
  public static final StructType SCHEMA = StructType.fromDDL("k int, v bigint");

  /** The values of {@code v} in each closed file, by path. */
  public final Map<String, List<Long>> closedFiles = new ConcurrentSkipListMap<>();

  public final List<String> reportedFiles = new ArrayList<>();
  public final Set<Thread> writingThreads = ConcurrentHashMap.newKeySet();
  public long countedRows;
  public long maxRows = Long.MAX_VALUE;
  public boolean knownFormat = true;
  public LongConsumer beforeValue = value -> {};

  private final List<Attribute> columns = Catalyst.fieldsOf(SCHEMA);
  private int files;

  /** Unsafe rows with these keys, whose values count from 0. */
  public static List<InternalRow> rows(int... keys) {
    return RandomData.unsafe(
        SCHEMA,
        IntStream.range(0, keys.length)
            .<InternalRow>mapToObj(i -> new GenericInternalRow(new Object[] {keys[i], (long) i}))
            .toList());
  }

  /** Unsafe rows, each of a key and then a value. */
  public static List<InternalRow> pairs(int... numbers) {
    return RandomData.unsafe(
        SCHEMA,
        IntStream.range(0, numbers.length / 2)
            .mapToObj(i -> Catalyst.row(numbers[2 * i], (long) numbers[2 * i + 1]))
            .toList());
  }

  @Override
  public List<Attribute> columns() {
    return columns;
  }

  @Override
  public int[] dataOrdinals() {
    return new int[] {1};
  }

  @Override
  public StructType dataSchema() {
    return StructType.fromDDL("v bigint");
  }

  @Override
  public List<Expression> fileKeys() {
    return List.of(columns.get(0));
  }

  @Override
  public long maxRowsPerFile() {
    return maxRows;
  }

  @Override
  public Configuration hadoopConf() {
    return new Configuration(false);
  }

  @Override
  public OutputWriterFactory factory() {
    return new OutputWriterFactory() {
      @Override
      public String getFileExtension(TaskAttemptContext context) {
        return "";
      }

      @Override
      public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
        return open(path);
      }
    };
  }

  @Override
  public Optional<Format> format() {
    return knownFormat ? Optional.of(this) : Optional.empty();
  }

  @Override
  public Optional<String> unknownTracker() {
    return Optional.empty();
  }

  @Override
  public Consumer<InternalRow> stockRouting(OutputWriterFactory factory) {
    WriteJobDescription description =
        new WriteJobDescription(
            "job",
            new SerializableConfiguration(hadoopConf()),
            factory,
            Catalyst.seq(columns),
            Catalyst.seq(columns.subList(1, 2)),
            Catalyst.seq(columns.subList(0, 1)),
            Option.empty(),
            "table",
            scala.collection.immutable.Map$.MODULE$.empty(),
            maxRows,
            "UTC",
            Catalyst.seq(List.of()));
    FileCommitProtocol names =
        new HadoopMapReduceCommitProtocol("job", "table", false) {
          @Override
          public String newTaskTempFile(
              TaskAttemptContext context, Option<String> folder, FileNameSpec name) {
            return folder.get() + "/part" + name.suffix();
          }
        };
    return new DynamicPartitionDataSingleWriter(
            description, context(), names, scala.collection.immutable.Map$.MODULE$.empty())
        ::write;
  }

  @Override
  public void handOverOpenFile(Consumer<NamedFile> taker) {}

  @Override
  public NamedFile nameFileFor(InternalRow firstRow) {
    countedRows++;
    String path = "%04d k=%d".formatted(files++, firstRow.getInt(0));
    return new NamedFile(path, () -> open(path));
  }

  @Override
  public void count(long rows) {
    countedRows += rows;
  }

  @Override
  public UnaryOperator<FileSink> tracking(String path) {
    return UnaryOperator.identity();
  }

  @Override
  public void closed(String path) {
    reportedFiles.add(path);
  }

  @Override
  public Throwable errorFor(String path, Throwable failure) {
    return new IllegalStateException(path, failure);
  }

  @Override
  public TaskAttemptContext context() {
    return new TaskAttemptContextImpl(hadoopConf(), new TaskAttemptID());
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return true;
  }

  @Override
  public boolean isWrittenBy(OutputWriter writer) {
    return true;
  }

  @Override
  public Optional<FileStream> streamOf(Task task, OutputWriter writer) {
    return Optional.empty();
  }

  public OutputWriter open(String path) {
    List<Long> values = new ArrayList<>();
    return new OutputWriter() {
      @Override
      public void write(InternalRow row) {
        assertThat(row.numFields()).isOne();
        writingThreads.add(Thread.currentThread());
        beforeValue.accept(row.getLong(0));
        values.add(row.getLong(0));
      }

      @Override
      public void close() {
        closedFiles.put(path, values);
      }

      @Override
      public String path() {
        return path;
      }
    };
  }
}
