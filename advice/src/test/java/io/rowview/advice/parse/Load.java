package io.rowview.advice.parse;

import static org.assertj.core.api.Assertions.fail;

import io.rowview.advice.TestSpark;
import io.rowview.advice.spark.RunningSpark;
import io.rowview.engine.parse.ParsedRows;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.view.VectorView;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVHeaderChecker;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.csv.UnivocityParser$;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.csv.CsvToStructsEvaluator;
import org.apache.spark.sql.catalyst.expressions.json.JsonToStructsEvaluator;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.csv.TextInputCSVDataSource$;
import org.apache.spark.sql.execution.datasources.json.TextInputJsonDataSource$;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** One way to read text, done by Spark's parsers alone and then as the hooks would have it. */
final class Load {
  static final String CORRUPT = "_corrupt_record";
  static final ParseEntry ENTRY =
      new ParseEntry(new RunningSpark(TestSpark.INSTALLATION, InTask.tasks()));
  private static final Configuration HADOOP = new Configuration(false);

  final boolean isJson;
  final Map<String, String> options = new TreeMap<>();
  final Map<String, String> session = new TreeMap<>();
  final List<Filter> filters = new ArrayList<>();
  StructType schema;
  StructType required;

  /** The rows before the error, if there is one, and what the task has counted. */
  record Result(List<InternalRow> rows, String error, long fallbacks, String declined) {}

  Load(boolean isJson, StructType schema) {
    this.isJson = isJson;
    this.schema = schema;
    this.required = schema;
  }

  static Load csv(String schema, String... options) {
    return new Load(false, StructType.fromDDL(schema)).with(options);
  }

  static Load json(String schema, String... options) {
    return new Load(true, StructType.fromDDL(schema)).with(options);
  }

  Load with(String... keysAndValues) {
    for (int i = 0; i < keysAndValues.length; i += 2) {
      options.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return this;
  }

  boolean isMultiLine() {
    return "true".equals(options.get("multiLine"));
  }

  /** Requires stock's rows and error of a whole file. */
  Result compare(byte[] text) {
    return compare(text, 0, text.length, text.length);
  }

  Result compare(String text) {
    return compare(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The seed decides which rows are pulled, and which are taken as batches. */
  Result compare(byte[] text, int start, int length, long seed) {
    Path file = isMultiLine() ? null : temporaryFile(text);
    try {
      Result stock = run(rows -> pull(open(text, file, start, length, false), null, rows));
      Result ours =
          run(rows -> pull(open(text, file, start, length, true), new Random(seed), rows));
      return requireSame(stock, ours, text);
    } finally {
      if (file != null) {
        file.toFile().delete();
      }
    }
  }

  /** The same for {@code from_csv} or {@code from_json} of each message. */
  Result compareExpression(List<byte[]> messages) {
    return requireSame(
        run(rows -> evaluate(messages, false, asUnsafe(rows))),
        run(rows -> evaluate(messages, true, asUnsafe(rows))),
        joined(messages));
  }

  static byte[] joined(List<byte[]> lines) {
    return lines.stream()
        .map(line -> new String(line, StandardCharsets.ISO_8859_1))
        .collect(Collectors.joining("\n"))
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  static PartitionedFile splitOf(Path file, long start, long length, long size) {
    return new PartitionedFile(
        InternalRow.empty(),
        SparkPath.fromPathString("file://" + file),
        start,
        length,
        new String[0],
        0,
        size,
        scala.collection.immutable.Map$.MODULE$.empty());
  }

  CSVOptions csvOptions() {
    return new CSVOptions(scalaOptions(), true, "UTC", CORRUPT);
  }

  JSONOptions jsonOptions() {
    return new JSONOptions(scalaOptions(), "UTC", CORRUPT);
  }

  String describe(byte[] text) {
    return "%s, reading %s, %s %s %s, of%n%s"
        .formatted(
            schema.toDDL(),
            List.of(required.fieldNames()),
            options,
            session,
            filters,
            new String(text, 0, Math.min(text.length, 10_000), StandardCharsets.UTF_8)
                .replace("\r", "<CR>")
                .replace("\0", "<NUL>"));
  }

  private Result requireSame(Result stock, Result ours, byte[] text) {
    if (!stock.rows.equals(ours.rows) || !stock.error.equals(ours.error)) {
      int same = 0;
      while (same < Math.min(stock.rows.size(), ours.rows.size())
          && Objects.equals(stock.rows.get(same), ours.rows.get(same))) {
        same++;
      }
      fail(
          "After %d rows, stock has %s%nand rowview has %s%nwith %s",
          same, shown(stock, same), shown(ours, same), describe(text));
    }
    return ours;
  }

  private String shown(Result result, int place) {
    InternalRow row = place < result.rows.size() ? result.rows.get(place) : null;
    return row == null ? "no row. " + result.error : row.toSeq(required).toString();
  }

  private Result run(Consumer<List<InternalRow>> reading) {
    List<InternalRow> rows = new ArrayList<>();
    StringJoiner error = new StringJoiner(" < ");
    Optional<TaskReport> report =
        InTask.reportOf(
            session,
            () -> {
              try {
                reading.accept(rows);
              } catch (Exception | StackOverflowError failure) {
                for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                  error.add(cause.getClass().getSimpleName());
                }
              }
              // Only a task that a patch has served has a report.
              InTask.task().used(Patch.FILLS);
            });
    return new Result(
        rows,
        error.toString(),
        report.orElseThrow().effect().fallbacks().getOrDefault("parse", 0L),
        report.orElseThrow().declined().getOrDefault("parse", ""));
  }

  @SuppressWarnings("unchecked")
  private Iterator<InternalRow> open(
      byte[] text, Path path, int start, int length, boolean patched) {
    PartitionedFile file = splitOf(path, start, length, text.length);
    Iterator<InternalRow> rows;
    if (isJson) {
      JacksonParser parser =
          new JacksonParser(actual(required), jsonOptions(), true, Catalyst.seq(filters));
      rows = TextInputJsonDataSource$.MODULE$.readFile(HADOOP, file, parser, required);
    } else {
      CSVOptions csv = csvOptions();
      UnivocityParser parser =
          new UnivocityParser(actual(schema), actual(required), csv, Catalyst.seq(filters));
      CSVHeaderChecker header = new CSVHeaderChecker(actual(schema), csv, "file", start == 0);
      if (isMultiLine()) {
        InputStream stream = new ByteArrayInputStream(text);
        Object ours = patched ? ENTRY.parseStream(stream, parser, header, required) : null;
        return ours == null
            ? UnivocityParser$.MODULE$.parseStream(stream, parser, header, required)
            : (Iterator<InternalRow>) ours;
      }
      rows = TextInputCSVDataSource$.MODULE$.readFile(HADOOP, file, parser, header, required);
    }
    return patched ? (Iterator<InternalRow>) ENTRY.linesOpened(rows, HADOOP, file) : rows;
  }

  private void pull(Iterator<InternalRow> rows, Random random, List<InternalRow> pulled) {
    UnsafeProjection toUnsafe = projection();
    while (true) {
      int count =
          rows instanceof ParsedRows parsed && random.nextBoolean() ? parsed.nextBatch() : 0;
      if (count > 0) {
        ColumnVector[] vectors =
            Arrays.stream(((ParsedRows) rows).columns())
                .map(VectorView::new)
                .toArray(ColumnVector[]::new);
        new ColumnarBatch(vectors, count)
            .rowIterator()
            .forEachRemaining(row -> pulled.add(toUnsafe.apply(row).copy()));
      } else if (rows.hasNext()) {
        pulled.add(toUnsafe.apply(rows.next()).copy());
      } else {
        return;
      }
    }
  }

  /** The very objects that the expression's parser returns. */
  List<InternalRow> objectsOf(List<byte[]> messages, boolean patched) {
    return run(rows -> evaluate(messages, patched, rows::add)).rows();
  }

  private Consumer<InternalRow> asUnsafe(List<InternalRow> results) {
    UnsafeProjection toUnsafe = projection();
    return row -> results.add(row == null ? null : toUnsafe.apply(row).copy());
  }

  @SuppressWarnings("unchecked")
  private void evaluate(List<byte[]> messages, boolean patched, Consumer<InternalRow> results) {
    Option<String> zone = Option.apply("UTC");
    Object evaluator =
        isJson
            ? new JsonToStructsEvaluator(scalaOptions(), required, CORRUPT, zone, false)
            : new CsvToStructsEvaluator(
                scalaOptions(), schema, CORRUPT, zone, Option.apply(required));
    Object stock = callPrivate(evaluator, "parser");
    var parser = (FailureSafeParser<Object>) (patched ? ENTRY.parserMade(stock) : stock);
    for (byte[] message : messages) {
      byte[] within = new byte[message.length + 3];
      Arrays.fill(within, (byte) '1');
      System.arraycopy(message, 0, within, 1, message.length);
      UTF8String input = UTF8String.fromBytes(within, 1, message.length);
      Iterator<InternalRow> rows = parser.parse(isJson ? input : input.toString());
      results.accept(rows.hasNext() ? rows.next() : null);
    }
  }

  /** Interpreted, since a compilation for each random schema would take most of a test's time. */
  private UnsafeProjection projection() {
    return InterpretedUnsafeProjection.createProjection(
        Catalyst.seq(
            IntStream.range(0, required.length())
                .<Expression>mapToObj(
                    i -> new BoundReference(i, required.fields()[i].dataType(), true))
                .toList()));
  }

  private scala.collection.immutable.Map<String, String> scalaOptions() {
    return scala.collection.immutable.Map$.MODULE$.from(CollectionConverters.asScala(options));
  }

  private static StructType actual(StructType schema) {
    return new StructType(
        Arrays.stream(schema.fields())
            .filter(field -> !field.name().equals(CORRUPT))
            .toArray(StructField[]::new));
  }

  private static Object callPrivate(Object owner, String name) {
    try {
      java.lang.reflect.Method method = owner.getClass().getDeclaredMethod(name);
      method.setAccessible(true);
      return method.invoke(owner);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static Path temporaryFile(byte[] text) {
    try {
      return Files.write(Files.createTempFile("rowview-load", ".txt"), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
