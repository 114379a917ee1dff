package io.rowview.advice.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.RecordParser;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.plan.rdd.Closures;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.types.StructType;

/** One of Spark's parsers of records, for what ours must know to take its place. */
interface SparkParser {
  /** The fields that it reads. */
  StructType schema();

  Optional<StructFilters> filters();

  TimeOptions times();

  /** For an option that the narrow grammar does not follow. */
  Optional<Refusal> refusalOf(Shape row);

  RecordParser imitation(Shape row, ValueSettings values);

  /** Comes before it is given a record, since its imitation may have taken those before. */
  default void catchUp() {}

  /** The one within Spark's handler of corrupt records. */
  static Optional<SparkParser> within(FailureSafeParser<?> safe, boolean readsFiles) {
    return Closures.behind(safe, UnivocityParser.class)
        .<SparkParser>map(SparkCsvParser::new)
        .or(
            () ->
                Closures.behind(safe, JacksonParser.class)
                    .map(parser -> new SparkJsonParser(parser, readsFiles)));
  }
}
