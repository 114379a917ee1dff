package io.rowview.advice.parse;

import io.rowview.engine.parse.JsonRecords;
import io.rowview.engine.parse.SettledTypes;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JsonInferSchema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Function2;
import scala.collection.Iterator;

/** Keeps from Spark's inference the records of a partition that cannot change its merged type. */
@Serves(Patch.PARSE)
final class JsonInference {
  private static final HostField OPTIONS = HostField.of(JsonInferSchema.class, "options");

  /** Any value merges with a string into a string. */
  private static final Set<JsonRecords.Rule> RULES =
      Set.of(JsonRecords.Rule.KEEPS_SOURCE, JsonRecords.Rule.KNOWS_ALL_NAMES);

  private static final Set<DataType> SETTLED =
      Set.of(DataTypes.BooleanType, DataTypes.LongType, DataTypes.DoubleType, DataTypes.StringType);

  private JsonInference() {}

  /** The first is Spark's inference. The last two are the function that merges, and the records. */
  @SuppressWarnings("unchecked")
  static void replaceArguments(Object[] arguments, Parsing parsing) {
    JSONOptions options = (JSONOptions) OPTIONS.get(arguments[0]);
    if (options.multiLine() || !parsing.accepts(refusalOf(options))) {
      return;
    }
    ValueSettings values = parsing.valueSettings(SparkJsonParser.timesOf(options));
    SettledTypes settled =
        new SettledTypes(
            parsing.task(),
            row -> new JsonRecords(row, RULES, values),
            type -> SETTLED.contains(type) ? type : DataTypes.NullType);
    int last = arguments.length - 1;
    var merge = (Function2<DataType, DataType, DataType>) arguments[last - 1];
    Function2<DataType, DataType, DataType> following =
        (soFar, next) -> {
          DataType merged = merge.apply(soFar, next);
          if (merged instanceof StructType struct && !settled.hasGivenUp()) {
            settled.sparkHasInferred(struct);
          }
          return merged;
        };
    arguments[last - 1] = following;
    arguments[last] =
        parsing
            .decorators()
            .unsettled(
                (Iterator<Object>) arguments[last],
                record -> isSettled(record, settled),
                settled::types);
  }

  private static boolean isSettled(Object record, SettledTypes settled) {
    return record instanceof InternalRow row
        && !row.isNullAt(0)
        && settled.isSettled(row.getUTF8String(0).numBytes(), () -> row.getBinary(0));
  }

  /**
   * A string or a number with an exponent can then fail as a decimal, and make its record corrupt.
   */
  private static Optional<Refusal> refusalOf(JSONOptions options) {
    return options.prefersDecimal()
        ? Refusal.of(Reason.UNSUPPORTED_SETTING, "prefersDecimal")
        : SparkJsonParser.refusalOf(options);
  }
}
