package io.rowview.advice.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.text.Dialect;
import io.rowview.engine.text.TextEncoder;
import io.rowview.engine.text.TextFile;
import io.rowview.engine.text.TimePatterns;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * A file of Spark's CSV or JSON writer. Its generator is kept for what the encoder leaves to it.
 */
abstract class SparkTextFile implements StockFile, TextFile {
  final OutputWriter writer;
  private final StructType schema;
  private final TaskAttemptContext context;
  private final Object options;
  private final Optional<TextStream> stream = TextStreams.takeLatest();

  /** At first it may hold a header. */
  private boolean stockHoldsText = true;

  SparkTextFile(
      OutputWriter writer, StructType schema, TaskAttemptContext context, Object options) {
    this.writer = writer;
    this.schema = schema;
    this.context = context;
    this.options = options;
  }

  /** The name of an option whose value the encoder does not serve. */
  abstract Optional<String> unservedOption();

  Optional<Refusal> refusalOfRows(Shape row) {
    return Optional.empty();
  }

  abstract Dialect dialect();

  abstract void writeByStock(InternalRow row);

  abstract void flushStock();

  /** Gives the text to the character writer, so that the codec gets it in stock's pieces. */
  abstract void writeAsCharacters(byte[] text, int[] rowEnds, int rows) throws IOException;

  static Optional<TimePatterns> unlessLegacy(TimePatterns patterns) {
    String policy = SQLConf.get().getConfString("spark.sql.legacy.timeParserPolicy");
    return policy.strip().equalsIgnoreCase("legacy") ? Optional.empty() : Optional.of(patterns);
  }

  static StructType oneField(DataType type) {
    return new StructType().add("v", type);
  }

  /** The first name, by the alphabet, that is mapped to true. */
  static Optional<String> firstOf(Map<String, Boolean> unserved) {
    return unserved.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .sorted()
        .findFirst();
  }

  final TextStream stream() {
    return stream.orElseThrow();
  }

  @Override
  public final StructType schema() {
    return schema;
  }

  @Override
  public final TaskAttemptContext context() {
    return context;
  }

  @Override
  public final Optional<Refusal> refusal(WriteTask task) {
    if (stream.isEmpty()) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, "a writer outside of Spark's write task");
    }
    return unservedOption()
        .map(name -> new Refusal(Reason.UNSUPPORTED_SETTING, name))
        .or(() -> Shape.obstacle(schema).map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type)))
        .or(() -> refusalOfRows(Shape.of(schema).orElseThrow()));
  }

  @Override
  public final FileEncoder openEncoder(WriteTask task) {
    return TextEncoder.open(task, schema, options, this::dialect, this);
  }

  @Override
  public final void write(InternalRow row) {
    stockHoldsText = true;
    writeByStock(row);
  }

  @Override
  public void write(byte[] text, int[] rowEnds, int rows) throws IOException {
    if (stream().isCompressed()) {
      writeAsCharacters(text, rowEnds, rows);
      return;
    }
    if (stockHoldsText) {
      stream().drain(this::flushStock);
      stockHoldsText = false;
    }
    stream().write(text, 0, rowEnds[rows - 1]);
  }
}
