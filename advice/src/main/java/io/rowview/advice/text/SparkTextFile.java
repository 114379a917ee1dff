package io.rowview.advice.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.NanoTimestamps;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.text.Dialect;
import io.rowview.engine.format.text.TextEncoders;
import io.rowview.engine.format.text.TextFile;
import io.rowview.engine.format.text.TimePatterns;
import io.rowview.engine.task.Task;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A file of Spark's CSV or JSON writer. Its generator is kept for what the encoder leaves to it.
 */
abstract class SparkTextFile implements StockFile, TextFile {
  /** A writer that has just been constructed, and what its task has for it. */
  record Opened(OutputWriter writer, Optional<TextStream> stream, TextEncoders encoders) {}

  final OutputWriter writer;
  private final StructType schema;
  private final StructType gathered;
  private final TaskAttemptContext context;
  private final Object options;
  private final Opened opened;

  /** At first it may hold a header. */
  private boolean stockHoldsText = true;

  SparkTextFile(Opened opened, StructType schema, TaskAttemptContext context, Object options) {
    this.opened = opened;
    this.writer = opened.writer;
    this.schema = schema;
    this.gathered = NanoTimestamps.replacedBy(DataTypes.StringType, schema);
    this.context = context;
    this.options = options;
  }

  /** The name of an option whose value the encoder does not serve. */
  abstract Optional<String> unservedOption();

  Optional<Refusal> refusalOfRows(Shape row) {
    return Optional.empty();
  }

  abstract Dialect dialect();

  /** Spark's text for a value that it writes as a string, without quotes or escapes. */
  abstract Function<InternalRow, String> unquotedTextOf(DataType type);

  /** The row is of the gathered schema. */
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
    return opened.stream.orElseThrow();
  }

  @Override
  public final StructType schema() {
    return schema;
  }

  @Override
  public final StructType gatheredSchema() {
    return gathered;
  }

  @Override
  public final UnaryOperator<InternalRow> toGathered() {
    return NanoTimestamps.converterOf(
        schema,
        type -> {
          Function<InternalRow, String> text = unquotedTextOf(type);
          return value ->
              UTF8String.fromString(text.apply(new GenericInternalRow(new Object[] {value})));
        });
  }

  @Override
  public final TaskAttemptContext context() {
    return context;
  }

  @Override
  public final Optional<Refusal> refusal(Task task) {
    if (opened.stream.isEmpty()) {
      return Refusal.of(Reason.UNKNOWN_CONSUMER, "a writer outside of Spark's write task");
    }
    return unservedOption()
        .map(name -> new Refusal(Reason.UNSUPPORTED_SETTING, name))
        .or(() -> Shape.obstacle(gathered).map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type)))
        .or(() -> refusalOfRows(Shape.of(gathered).orElseThrow()));
  }

  @Override
  public final FileEncoder openEncoder(Task task) {
    return opened.encoders.open(gathered, options, this::dialect, this);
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
