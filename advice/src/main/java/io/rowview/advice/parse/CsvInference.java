package io.rowview.advice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.CsvRecords;
import io.rowview.engine.parse.CsvSyntax;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.SettledTypes;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.plan.rdd.Closures;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.csv.CSVInferSchema;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The lines of a partition that could change its inferred types. Those types are out of reach in
 * Spark's aggregation, so a second inference of Spark's follows the same tokens.
 */
final class CsvInference extends AbstractIterator<String> {
  private final CSVInferSchema inference;
  private final CsvSyntax syntax;
  private final SettledTypes settled;
  private final Iterator<String> lines;
  private @Nullable SparkTokenizer tokenizer;
  private DataType[] types = {};

  private CsvInference(CsvReadOptions options, Iterator<String> all, Parsing parsing) {
    inference = new CSVInferSchema(options.options());
    syntax = options.syntax();
    ValueSettings values = parsing.valueSettings(options.times());
    settled =
        new SettledTypes(
            parsing.task(),
            row -> parserOf(row, options, values),
            type -> isSettledBy(type, values) ? type : DataTypes.NullType);
    lines =
        parsing
            .decorators()
            .unsettled(
                all,
                line ->
                    line != null && settled.isSettled(line.length(), () -> line.getBytes(UTF_8)),
                settled::types);
  }

  static Optional<CsvInference> of(CSVOptions options, Iterator<String> lines, Parsing parsing) {
    return Optional.of(new CsvReadOptions(options))
        .filter(read -> parsing.accepts(read.refusal()))
        .map(read -> new CsvInference(read, lines, parsing));
  }

  /** Takes the tokens that Spark makes of these lines. Before that, no line is settled. */
  Iterator<String[]> following(Iterator<String[]> tokens) {
    tokenizer =
        Closures.behind(tokens, CsvParser.class)
            .map(found -> new SparkTokenizer(found, syntax))
            .orElse(null);
    if (tokenizer == null) {
      return tokens;
    }
    return tokens.map(
        fields -> {
          if (fields != null && !settled.hasGivenUp()) {
            infer(fields);
          }
          return fields;
        });
  }

  @Override
  public boolean hasNext() {
    return lines.hasNext();
  }

  @Override
  public String next() {
    String line = lines.next();
    if (tokenizer != null) {
      tokenizer.catchUp();
    }
    return line;
  }

  private RecordParser parserOf(Shape row, CsvReadOptions options, ValueSettings values) {
    int count = row.children().size();
    CsvRecords.Layout all =
        new CsvRecords.Layout(count, IntStream.range(0, count).boxed().toList(), false);
    return Objects.requireNonNull(tokenizer)
        .sharingWith(new CsvRecords(syntax, options.words(), all, row, values));
  }

  /** A decimal is widened where a parser would round. */
  private static boolean isSettledBy(DataType type, ValueSettings values) {
    return Set.of(
                DataTypes.BooleanType,
                DataTypes.IntegerType,
                DataTypes.LongType,
                DataTypes.DoubleType,
                DataTypes.StringType)
            .contains(type)
        || (ValueSettings.isTime(type) && values.imitates(type));
  }

  /** Spark ignores the fields beyond the header's, and here they only make more lines unsettled. */
  private void infer(String[] fields) {
    int known = types.length;
    types = Arrays.copyOf(types, Math.max(known, fields.length));
    Arrays.fill(types, known, types.length, DataTypes.NullType);
    types = inference.inferRowType(types, fields);
    settled.sparkHasInferred(
        new StructType(
            IntStream.range(0, types.length)
                .mapToObj(i -> DataTypes.createStructField("c" + i, types[i], true))
                .toArray(StructField[]::new)));
  }
}
