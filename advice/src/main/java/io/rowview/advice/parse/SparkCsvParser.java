package io.rowview.advice.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.CsvRecords;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's parser of CSV. */
@Serves(Patch.PARSE)
final class SparkCsvParser implements SparkParser {
  private static final HostField ALL_FIELDS = HostField.of(UnivocityParser.class, "dataSchema");
  private static final HostField READ_FIELDS =
      HostField.of(UnivocityParser.class, "requiredSchema");
  private static final HostField TOKENS = HostField.of(UnivocityParser.class, "parsedSchema");
  private static final HostField FILTERS = HostField.of(UnivocityParser.class, "csvFilters");

  private final UnivocityParser parser;
  private final CsvReadOptions options;
  private final SparkTokenizer tokenizer;

  SparkCsvParser(UnivocityParser parser) {
    this.parser = parser;
    this.options = new CsvReadOptions(parser.options());
    this.tokenizer = new SparkTokenizer(parser.tokenizer(), options.syntax());
  }

  CsvReadOptions options() {
    return options;
  }

  @Override
  public StructType schema() {
    return (StructType) READ_FIELDS.get(parser);
  }

  @Override
  public Optional<StructFilters> filters() {
    return Optional.of((StructFilters) FILTERS.get(parser));
  }

  @Override
  public TimeOptions times() {
    return options.times();
  }

  @Override
  public Optional<Refusal> refusalOf(Shape row) {
    if (((StructType) TOKENS.get(parser)).isEmpty()) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "no column is read, so nothing is parsed");
    }
    return row.children().stream()
        .filter(field -> field.hasFields() || field.hasElements())
        .findFirst()
        .map(field -> new Refusal(Reason.UNSUPPORTED_TYPE, field.type().simpleString()))
        .or(options::refusal);
  }

  @Override
  public RecordParser imitation(Shape row, ValueSettings values) {
    return tokenizer.sharingWith(
        new CsvRecords(options.syntax(), options.words(), fields(), row, values));
  }

  @Override
  public void catchUp() {
    tokenizer.catchUp();
  }

  /** With pruning and yet all columns, Spark takes the tokens in their own order. */
  CsvRecords.Layout fields() {
    List<StructField> all = List.of(((StructType) ALL_FIELDS.get(parser)).fields());
    StructType tokens = (StructType) TOKENS.get(parser);
    boolean skips = tokens.length() < all.size();
    Map<StructField, Integer> places = new HashMap<>();
    IntStream.range(0, all.size()).forEach(i -> places.putIfAbsent(all.get(i), i));
    List<Integer> fields =
        !skips && tokens.equals(schema())
            ? IntStream.range(0, all.size()).boxed().toList()
            : Arrays.stream(schema().fields()).map(places::get).toList();
    return new CsvRecords.Layout(all.size(), fields, skips);
  }
}
