package io.rowview.bench.writes;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One way to do the cases, measured in a JVM of its own. */
enum Arm {
  STOCK,
  VIEWS,
  FILLS,
  PARQUET,
  ORC,
  GROUP,
  VIEWS_GROUP,
  /** Every patch but {@code scan}. */
  NO_SCAN,
  /** That patch alone, with four writers. */
  WRITERS,
  /** The agent as it comes. */
  ALL,
  ALL_WRITERS,
  COMET,
  DUCKDB,
  /** The scan and the codec alone, with the agent. */
  FLOOR,
  /** Spark reads the input's batches, and writes nothing. */
  SCAN,
  SCAN_FILLS;

  /** The agent's arguments, if this arm has the agent. */
  Optional<String> agentArguments() {
    return switch (this) {
      case VIEWS, FILLS, PARQUET, ORC, GROUP -> Optional.of("patches=" + this);
      case WRITERS -> Optional.of("patches=writers,writers=4");
      case VIEWS_GROUP -> Optional.of("patches=views+group");
      case NO_SCAN -> Optional.of("disable=scan");
      case ALL, FLOOR -> Optional.of("writers=1");
      case ALL_WRITERS -> Optional.of("writers=4");
      case SCAN_FILLS -> Optional.of("patches=fills");
      case STOCK, COMET, DUCKDB, SCAN -> Optional.empty();
    };
  }

  Map<String, String> sparkSettings() {
    return switch (this) {
      case COMET ->
          Map.of(
              "spark.plugins",
              "org.apache.spark.CometPlugin",
              "spark.shuffle.manager",
              "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
              "spark.memory.offHeap.enabled",
              "true",
              "spark.memory.offHeap.size",
              "3g",
              "spark.comet.write.parquet.enabled",
              "true",
              "spark.comet.write.iceberg.enabled",
              "true",
              "spark.comet.operator.DataWritingCommandExec.allowIncompatible",
              "true",
              "spark.comet.operator.WriteFilesExec.allowIncompatible",
              "true");
      case SCAN, SCAN_FILLS -> Map.of("spark.sql.codegen.maxFields", "10000");
      default -> Map.of();
    };
  }

  /** Whether the arm has a path of its own for a case. */
  boolean serves(Case write) {
    return switch (this) {
      case STOCK, FILLS, ALL, NO_SCAN -> true;
      case FLOOR -> !write.changesTable() && !Set.of("orc", "avro").contains(write.format());
      case SCAN, SCAN_FILLS -> write.passesBatchesThrough();
      case VIEWS -> write.passesBatchesThrough() && !write.isSorted() && !write.isTable();
      case PARQUET -> write.isParquet() || write.isDelta();
      case ORC -> write.format().equals("orc");
      case GROUP -> write.isSorted() && write.isSpread();
      case VIEWS_GROUP -> write.isSorted() && write.passesBatchesThrough();
      case WRITERS, ALL_WRITERS -> write.isSpread() || write.limitsFiles();
      case COMET ->
          (write.isParquet() || write.isIceberg())
              && !write.hasV2Pages()
              && !write.isSpread()
              && write.passesBatchesThrough()
              && write.scansInputAlone()
              && !write.limitsFiles();
      case DUCKDB ->
          (write.isParquet() || write.isText())
              && !write.hasV2Pages()
              && write.isCopy()
              && write.layout() != Case.Layout.BUCKETED
              && !write.limitsFiles();
    };
  }

  /** The patches that each task that writes rows must report. */
  Set<String> patchesFor(Case write) {
    Set<String> patches = new TreeSet<>();
    switch (this) {
      case VIEWS, PARQUET, ORC, GROUP, WRITERS -> patches.add(toString());
      case VIEWS_GROUP -> patches.addAll(Set.of("views", "group"));
      case ALL, ALL_WRITERS, NO_SCAN -> {
        patches.add(write.format());
        if (write.isDelta()) {
          patches.add("parquet");
        }
        if (write.isSorted()) {
          patches.add("group");
        }
        if (this == ALL_WRITERS) {
          patches.add("writers");
        }
        if (write.passesBatchesThrough() || write.input().isText()) {
          patches.add("views");
        }
        if (write.repartitions()) {
          patches.add("shuffle");
        }
        if (write.parses()) {
          patches.add("parse");
        }
      }
      default -> {}
    }
    return patches;
  }

  boolean isScan() {
    return this == SCAN || this == SCAN_FILLS;
  }

  boolean writesStocksFiles() {
    return !isPeer() && !isScan() && this != FLOOR;
  }

  boolean isPeer() {
    return this == COMET || this == DUCKDB;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
