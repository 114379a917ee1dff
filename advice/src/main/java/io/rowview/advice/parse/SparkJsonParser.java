package io.rowview.advice.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.JsonRecords;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.execution.datasources.HadoopFileLinesReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Spark's parser of JSON.
 *
 * @param readsFiles false in an expression, where Jackson is given characters and not bytes
 */
@Serves(Patch.PARSE)
record SparkJsonParser(JacksonParser parser, boolean readsFiles) implements SparkParser {
  private static final HostField TYPE = HostField.of(JacksonParser.class, "schema");
  private static final HostField CONVERTER = HostField.of(JacksonParser.class, "rootConverter");
  private static final HostField MOST_DEPTH = HostField.of(JSONOptions.class, "maxNestingDepth");
  private static final HostField LONGEST_NUMBER = HostField.of(JSONOptions.class, "maxNumLen");
  private static final HostField LONGEST_STRING = HostField.of(JSONOptions.class, "maxStringLen");

  @Override
  public StructType schema() {
    DataType type = (DataType) TYPE.get(parser);
    return type instanceof StructType struct ? struct : new StructType().add("value", type);
  }

  @Override
  public Optional<StructFilters> filters() {
    return Closures.captured(CONVERTER.get(parser), StructFilters.class);
  }

  @Override
  public TimeOptions times() {
    return timesOf(parser.options());
  }

  HadoopFileLinesReader linesOf(PartitionedFile split, Configuration hadoop) {
    return new HadoopFileLinesReader(split, parser.options().lineSeparatorInRead(), hadoop);
  }

  static TimeOptions timesOf(JSONOptions options) {
    return new TimeOptions(
        options.dateFormatInRead(),
        options.timestampFormatInRead(),
        options.timestampNTZFormatInRead(),
        options.zoneId(),
        options.locale());
  }

  @Override
  public Optional<Refusal> refusalOf(Shape row) {
    return refusalOf(parser.options());
  }

  /** The options for leniency only widen what Jackson accepts. */
  static Optional<Refusal> refusalOf(JSONOptions options) {
    String option = SharedOptions.otherParser(options).orElse("");
    if (options.encoding().exists(name -> !SharedOptions.isUtf8(name))) {
      option = "encoding";
    } else if (MOST_DEPTH.getInt(options) <= JsonRecords.MOST_DEPTH) {
      option = MOST_DEPTH.name();
    } else if (LONGEST_NUMBER.getInt(options) < JsonRecords.LONGEST_NUMBER) {
      option = LONGEST_NUMBER.name();
    } else if (LONGEST_STRING.getInt(options) < RecordParser.LONGEST_RECORD) {
      option = LONGEST_STRING.name();
    }
    return option.isEmpty() ? Optional.empty() : Refusal.of(Reason.UNSUPPORTED_SETTING, option);
  }

  @Override
  public RecordParser imitation(Shape row, ValueSettings values) {
    Set<JsonRecords.Rule> rules = EnumSet.noneOf(JsonRecords.Rule.class);
    if (!(TYPE.get(parser) instanceof StructType)) {
      rules.add(JsonRecords.Rule.WRAPS_RECORD);
    }
    // Spark 3.5 has no such field, and always prints the value anew.
    if (readsFiles
        && parser.options().encoding().isEmpty()
        && DynamicMembers.field(parser, "exactStringParsing").equals(Optional.of(true))) {
      rules.add(JsonRecords.Rule.KEEPS_SOURCE);
    }
    return new JsonRecords(row, rules, values);
  }
}
