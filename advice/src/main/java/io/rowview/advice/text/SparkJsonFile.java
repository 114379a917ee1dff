package io.rowview.advice.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.NanoTimestamps;
import io.rowview.engine.format.text.Dialect;
import io.rowview.engine.format.text.JsonDialect;
import io.rowview.engine.format.text.TimePatterns;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonGenerator;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.json.JsonOutputWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** A file of Spark's JSON writer. */
@Serves(Patch.JSON)
final class SparkJsonFile extends SparkTextFile {
  private static final HostField GENERATOR = HostField.of(JsonOutputWriter.class, "gen");
  private static final HostField JACKSON = HostField.of(JacksonGenerator.class, "gen");

  private static volatile boolean knowsJackson;

  private final JSONOptions options;
  private JacksonGenerator stock;

  /** The arguments are those of the writer's constructor. */
  SparkJsonFile(Opened opened, Object[] arguments) {
    super(opened, (StructType) arguments[2], (TaskAttemptContext) arguments[3], arguments[1]);
    options = (JSONOptions) arguments[1];
    stock = (JacksonGenerator) GENERATOR.get(writer);
  }

  @Override
  Optional<String> unservedOption() {
    // Only later releases have this option.
    boolean sortsKeys = DynamicMembers.field(options, "sortKeys").equals(Optional.of(true));
    return firstOf(
        Map.of(
            "encoding",
                options.encoding().isDefined()
                    && !Charset.forName(options.encoding().get()).equals(UTF_8),
            "locale", !options.locale().equals(Locale.US),
            "pretty", options.pretty(),
            "sortKeys", sortsKeys,
            "writeNonAsciiCharacterAsCodePoint", options.writeNonAsciiCharacterAsCodePoint()));
  }

  @Override
  Optional<Refusal> refusalOfRows(Shape row) {
    if (JsonDialect.hasObjectsAsKeys(row)) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, "a map with nested or binary keys");
    }
    if (NanoTimestamps.areKeysIn(schema())) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, "a map with nanosecond timestamps as keys");
    }
    if (!knowsJackson && !new JacksonText(options).isAsImitated()) {
      return Refusal.of(Reason.UNKNOWN_BUILD, "Jackson spells strings or numbers in another way");
    }
    knowsJackson = true;
    return Optional.empty();
  }

  @Override
  Dialect dialect() {
    JSONOptions kept = options;
    return new JsonDialect(
        kept.lineSeparatorInWrite(),
        field ->
            !kept.ignoreNullFields()
                || (kept.writeNullIfWithDefaultValue()
                    && field.getExistenceDefaultValue().isDefined()),
        unlessLegacy(
            new TimePatterns(
                kept.dateFormatInWrite(),
                kept.timestampFormatInWrite(),
                kept.timestampNTZFormatInWrite(),
                kept.zoneId())),
        new JacksonText(kept));
  }

  @Override
  Function<InternalRow, String> unquotedTextOf(DataType type) {
    return new JacksonText(options).unquotedOf(type);
  }

  @Override
  public OutputWriter openAgain(TaskAttemptContext other) {
    return new JsonOutputWriter(writer.path(), options, schema(), other);
  }

  @Override
  public void divertTo(FileSink sink) {
    if (!gatheredSchema().equals(schema())) {
      Writer characters = (Writer) ((JsonGenerator) JACKSON.get(stock)).getOutputTarget();
      stock = new JacksonGenerator(gatheredSchema(), characters, options);
    }
    GENERATOR.set(
        writer,
        new JacksonGenerator(new StructType(), Writer.nullWriter(), options) {
          @Override
          public void write(InternalRow row) {
            sink.write(row);
          }

          @Override
          public void writeLineEnding() {}

          @Override
          public void close() {
            sink.close();
          }
        });
  }

  /** Until the character writer's buffer has grown, the codec's pieces depend on Jackson's own. */
  @Override
  public boolean needsRow() {
    return stream().isCompressed() && !stream().hasHadFullPiece();
  }

  @Override
  void writeByStock(InternalRow row) {
    stock.write(row);
    stock.writeLineEnding();
  }

  @Override
  void flushStock() {
    stock.flush();
  }

  @Override
  void writeAsCharacters(byte[] text, int[] rowEnds, int rows) throws IOException {
    ((JsonGenerator) JACKSON.get(stock)).writeRaw(new String(text, 0, rowEnds[rows - 1], UTF_8));
  }

  /** Jackson closes the character writer. */
  @Override
  public void close() {
    stock.close();
  }
}
