package io.rowview.matrix;

import io.rowview.matrix.Cost.Unit;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A unit of change to Spark that is applied whole or not at all. Each constant is all that the rest
 * of rowview is told of a patch: settings, reports, counters, estimates and the catalog of advice
 * follow from it.
 */
public enum Patch implements Part {
  VIEWS(Kind.WRITE_PATH, "the passing of columns to the writer", "spark.SparkAdvice"),
  FILLS(Kind.STANDALONE, "the filling of vectors", "spark.fills.FillsAdvice"),
  PARQUET(
      Kind.ENCODER,
      "Parquet encoding",
      "parquet.ParquetAdvice",
      new Cost("parquet-values", Unit.VALUE, 105.29, 19.30),
      Cost.BINARY_BYTES),
  ORC(
      Kind.ENCODER,
      "ORC encoding",
      "orc.OrcAdvice",
      new Cost("orc-values", Unit.VALUE, 139.96, 37.17),
      Cost.BINARY_BYTES),
  GROUP(
      Kind.WRITE_PATH,
      "sorting",
      "spark.SparkAdvice",
      new Cost("sorted-rows", Unit.ROW, 857.61, 140.48)),
  WRITERS(Kind.WRITE_PATH, "the writing of several files at once", "spark.SparkAdvice"),
  DELTA(
      Kind.TABLE,
      "Delta Lake's statistics",
      "delta.DeltaAdvice",
      new Cost("delta-values", Unit.VALUE, 105.11, 15.48)),
  ICEBERG(
      Kind.TABLE,
      "Iceberg's data files",
      "iceberg.IcebergAdvice",
      new Cost("iceberg-values", Unit.VALUE, 56.60, 24.78)),
  CSV(Kind.ENCODER, "CSV encoding", "text.TextAdvice", Cost.TEXT_VALUES, Cost.TEXT_BYTES),
  JSON(Kind.ENCODER, "JSON encoding", "text.TextAdvice", Cost.TEXT_VALUES, Cost.TEXT_BYTES),
  SCAN(Kind.SOURCE, "Parquet decoding", "decode.DecodeAdvice"),
  AVRO(
      Kind.ENCODER,
      "Avro encoding",
      "avro.AvroAdvice",
      new Cost("avro-values", Unit.VALUE, 142.78, 34.82),
      Cost.BINARY_BYTES),
  PARSE(
      Kind.SOURCE,
      "the parsing of CSV and JSON",
      "parse.ParseAdvice",
      new Cost("quickly-parsed-bytes", Unit.QUICKLY_PARSED_BYTE, 20.20, 0.56)),
  SHUFFLE(
      Kind.SOURCE,
      "the shuffle",
      "shuffle.ShuffleAdvice",
      new Cost("exchanged-bytes", Unit.EXCHANGED_BYTE, 2.74, 7.22)),
  SORT(
      Kind.SOURCE,
      "the sorting for joins and windows",
      "sort.SortAdvice",
      new Cost("keyed-rows", Unit.KEYED_ROW, 202.82, 452.54)),
  SPLICE(
      Kind.SOURCE,
      "the copying of fields in joins and windows",
      "splice.SpliceAdvice",
      new Cost("keyed-bytes", Unit.SHUFFLED_BYTE, 1.28, 0.06)),
  ARROW(Kind.STANDALONE, "the sizing of batches for Python", "arrow.ArrowAdvice");

  /** Where a patch has work. */
  public enum Kind {
    /** In a task's input or in its shuffle, whatever the task writes. */
    SOURCE,
    /** Between a write's input and its files, whatever their format. */
    WRITE_PATH,
    /** In the files of one format. The patch's id is that format's name in Spark and in reports. */
    ENCODER,
    /** In the tasks that a table format runs. */
    TABLE,
    /** In no task of ours: the patch is advice alone, and is neither reported nor verified. */
    STANDALONE
  }

  private final Kind kind;
  private final String label;
  private final String advice;

  @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
  private final List<Cost> costs;

  Patch(Kind kind, String label, String advice, Cost... costs) {
    this.kind = kind;
    this.label = label;
    this.advice = advice;
    this.costs = List.of(costs);
  }

  public Kind kind() {
    return kind;
  }

  /** Its work in a user's words, as in "rowview sped up Parquet encoding". */
  public String label() {
    return label;
  }

  /** The class that describes its package of advice. */
  public String adviceClass() {
    return "io.rowview.advice.".concat(advice);
  }

  /** The terms that it adds to the model of savings, in a write where it runs. */
  public List<Cost> costs() {
    return costs;
  }

  public static Set<Patch> ofKind(Kind kind) {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    for (Patch patch : values()) {
      if (patch.kind == kind) {
        patches.add(patch);
      }
    }
    return patches;
  }

  /** The name in arguments, settings, logs and reports. */
  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Patch patch() {
    return this;
  }

  @Override
  public Set<Patch> comparedWith() {
    return Set.of(this);
  }

  @Override
  public boolean belongsTo(Patch other) {
    return this == other;
  }

  /** The patch of this name, in any letter case. */
  public static Patch named(String id) {
    for (Patch patch : values()) {
      if (patch.name().equalsIgnoreCase(id)) {
        return patch;
      }
    }
    throw new IllegalArgumentException(
        "unknown patch '" + id + "'; the patches are " + join(EnumSet.allOf(Patch.class)));
  }

  /** Patches as an argument lists them: {@code views+parquet}. */
  public static String join(Collection<Patch> patches) {
    StringJoiner ids = new StringJoiner("+").setEmptyValue("none");
    for (Patch patch : patches) {
      ids.add(patch.id());
    }
    return ids.toString();
  }

  /** Undoes {@link #join}, and also takes a comma for a plus, and spaces around either. */
  public static Set<Patch> split(String ids) {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    if (!ids.equalsIgnoreCase("none")) {
      for (String id : ids.split("[+,]", -1)) {
        if (!id.isBlank()) {
          patches.add(named(id.strip()));
        }
      }
    }
    return patches;
  }
}
