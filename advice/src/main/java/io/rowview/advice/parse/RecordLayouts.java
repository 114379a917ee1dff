package io.rowview.advice.parse;

import io.rowview.engine.column.Shape;
import io.rowview.engine.parse.ParsedColumns;
import io.rowview.engine.parse.RecordLayout;
import io.rowview.engine.parse.ValueSettings;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Decides whether the rows of one of Spark's parsers can be made here. */
@Serves(Patch.PARSE)
final class RecordLayouts {
  private static final HostField SCHEMA = HostField.of(FailureSafeParser.class, "schema");
  private static final HostField CORRUPT_COLUMN =
      HostField.of(FailureSafeParser.class, "corruptFieldIndex");

  private RecordLayouts() {}

  /** Nothing if the patch declines. */
  static Optional<ParsedColumns> columnsFor(
      FailureSafeParser<?> safe, SparkParser parser, Parsing parsing) {
    return of(safe, parser, parsing)
        .map(
            layout ->
                parsing.columns(
                    layout,
                    parser.imitation(layout.parsed(), parsing.valueSettings(parser.times()))));
  }

  /** Without a column for corrupt records, Spark hands on the parser's own rows. */
  static Optional<RecordLayout> of(FailureSafeParser<?> safe, SparkParser parser, Parsing parsing) {
    int corrupt = ((Option<?>) CORRUPT_COLUMN.get(safe)).getOrElse(() -> -1);
    StructType schema = corrupt < 0 ? parser.schema() : (StructType) SCHEMA.get(safe);
    Optional<Refusal> ofTypes =
        Shape.obstacle(schema)
            .or(() -> ValueSettings.obstacle(Shape.of(schema).orElseThrow()))
            .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type));
    if (!parsing.accepts(ofTypes)) {
      return Optional.empty();
    }
    Optional<StructFilters> filters = parser.filters().filter(found -> found.filters().length > 0);
    return Optional.of(new RecordLayout(Shape.of(schema).orElseThrow(), corrupt, filters))
        .filter(layout -> parsing.accepts(refusalOf(layout, parser)));
  }

  private static Optional<Refusal> refusalOf(RecordLayout layout, SparkParser parser) {
    Shape row = layout.parsed();
    if (row.has(RecordLayouts::hasDefaults)) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "a column with a default value");
    } else if (layout.filters().stream()
        .flatMap(filters -> Arrays.stream(filters.filters()))
        .anyMatch(filter -> filter.references().length == 0)) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "a pushed filter on no column");
    } else if (row.children().size() != parser.schema().length()) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "columnNameOfCorruptRecord");
    }
    return parser.refusalOf(row).or(() -> parser.times().refusalOf(row));
  }

  private static boolean hasDefaults(Shape node) {
    return node.type() instanceof StructType struct
        && Arrays.stream(struct.fields())
            .anyMatch(field -> field.metadata().contains("EXISTS_DEFAULT"));
  }
}
