package io.rowview.report;

import io.rowview.matrix.Cost;
import io.rowview.matrix.Patch;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What both a task and an event log can tell of a write, or of a map stage in front of one. The
 * rows and bytes of a map stage are those of its shuffle.
 *
 * @param patches those that do work in it
 */
public record WriteShape(
    Input input, long rows, double valuesPerRow, long bytes, long files, Set<Patch> patches) {
  /**
   * What the stage reads at a cost of its own. A scan of Parquet or ORC is priced with the values
   * that are written, since Spark leaves vectored reads out of its count of bytes.
   *
   * @param parsedBytes those of CSV, JSON and other formats of rows
   */
  public record Input(long parsedBytes, long shuffledRows, long shuffledBytes) {}

  public boolean isMapStage() {
    return patches.contains(Patch.SHUFFLE) && !isEncoded();
  }

  public boolean isEncoded() {
    return patches.stream().anyMatch(patch -> patch.kind() == Patch.Kind.ENCODER);
  }

  /** How many units of each of its terms the write has. */
  public Map<Cost, Double> amounts() {
    Map<Cost, Double> amounts = new LinkedHashMap<>();
    Stream.concat(
            Cost.OF_ANY_WRITE.stream(), patches.stream().flatMap(patch -> patch.costs().stream()))
        .forEach(cost -> amounts.put(cost, amountOf(cost.unit())));
    return amounts;
  }

  private double amountOf(Cost.Unit unit) {
    return switch (unit) {
      case VALUE -> rows * valuesPerRow;
      case BYTE -> (double) bytes;
      case ROW -> (double) rows;
      case FILE -> (double) files;
      case PARSED_BYTE -> patches.contains(Patch.PARSE) ? 0 : (double) input.parsedBytes;
      case QUICKLY_PARSED_BYTE -> (double) input.parsedBytes;
      case SHUFFLED_ROW -> patches.contains(Patch.SHUFFLE) ? 0 : (double) input.shuffledRows;

      case SHUFFLED_BYTE -> (double) input.shuffledBytes;
      case KEYED_ROW -> (double) Math.max(input.shuffledRows, rows);

      case EXCHANGED_BYTE -> (double) input.shuffledBytes + (isMapStage() ? (double) bytes : 0);
    };
  }
}
