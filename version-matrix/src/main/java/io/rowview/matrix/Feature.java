package io.rowview.matrix;

import java.util.Locale;
import java.util.Set;

/**
 * A path within a patch that has targets of its own. On a build that differs only in those, the
 * patch stays on, and leaves this path to Spark.
 */
public enum Feature implements Part {
  /** Structs, arrays and maps are read from their vectors' memory, and not through getters. */
  NESTED_COLUMNS(Patch.VIEWS),
  /** So are binaries, and what Spark stores as binaries: variants and wide decimals. */
  BINARY_COLUMNS(Patch.VIEWS),
  /** So are the columns of Spark's Arrow vectors. */
  ARROW_COLUMNS(Patch.VIEWS),
  /** A scan of ORC files that Spark asks for rows gives batches. */
  ORC_SCANS(Patch.VIEWS),
  /** So does a V2 scan of Parquet files. */
  V2_SCANS(Patch.VIEWS),
  /** Spark's XML writer is shown views. */
  XML_FILES(Patch.VIEWS),
  /** The empty strings of a partition column are made null without Spark's expression. */
  STRING_PARTITIONS(Patch.GROUP),
  /** Rows are grouped and sorted by decimal keys, which Spark rounds for its first comparison. */
  DECIMAL_KEYS(Patch.GROUP),
  /** Iceberg's files are decoded even if a decimal is read from them. */
  ICEBERG_DECIMALS(Patch.SCAN),
  /** A V2 write, such as Iceberg's, gets encoders and columns. */
  V2_WRITES(Patch.PARQUET),
  /** The rows of Iceberg's MERGE, UPDATE and DELETE are read beneath Spark's wrapper. */
  ROW_OPERATIONS(Patch.PARQUET);

  private final Patch patch;

  Feature(Patch patch) {
    this.patch = patch;
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public Patch patch() {
    return patch;
  }

  @Override
  public Set<Patch> comparedWith() {
    return switch (this) {
      case ICEBERG_DECIMALS, V2_WRITES, ROW_OPERATIONS -> Set.of(patch, Patch.ICEBERG);
      case ORC_SCANS -> Set.of(patch, Patch.ORC);
      default -> Set.of(patch);
    };
  }

  @Override
  public boolean belongsTo(Patch other) {
    return other == patch
        || switch (this) {
          case XML_FILES -> other == Patch.WRITERS;
          case STRING_PARTITIONS -> other == Patch.VIEWS;
          case V2_WRITES -> other == Patch.VIEWS || other.kind() == Patch.Kind.ENCODER;
          default -> false;
        };
  }
}
