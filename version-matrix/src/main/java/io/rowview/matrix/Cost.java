package io.rowview.matrix;

import java.util.List;

/**
 * One term of the model of savings. Patches that cost alike share a term. The figures are
 * nanoseconds of CPU time for one unit, as {@code bench/run model fit} prints them.
 *
 * @param saved what rowview saves of stock's time
 * @param left what is still spent with rowview
 */
public record Cost(String term, Unit unit, double saved, double left) {
  /** What a write is measured in. Bytes are those that it writes. */
  public enum Unit {
    VALUE,
    BYTE,
    ROW,
    FILE,
    /** One that Spark's own code parses. */
    PARSED_BYTE,
    QUICKLY_PARSED_BYTE,
    /** One that Spark's own code reads from a shuffle. */
    SHUFFLED_ROW,

    /** One that is read from a shuffle, before its decompression. */
    SHUFFLED_BYTE,
    /** One that a stage sorts for a join or a window. */
    KEYED_ROW,

    /**
     * A compressed one that is written to a shuffle or read from it. A job's time cannot tell the
     * two apart.
     */
    EXCHANGED_BYTE
  }

  /** The work of any write, whatever its patches. */
  public static final List<Cost> OF_ANY_WRITE =
      List.of(
          new Cost("files", Unit.FILE, 0, 617176.99),
          new Cost("parsed-bytes", Unit.PARSED_BYTE, 0, 18.11),
          new Cost("shuffled-rows", Unit.SHUFFLED_ROW, 0, 860.48));

  static final Cost BINARY_BYTES = new Cost("binary-bytes", Unit.BYTE, 3.58, 3.25);
  static final Cost TEXT_BYTES = new Cost("text-bytes", Unit.BYTE, 0, 1.51);
  static final Cost TEXT_VALUES = new Cost("text-values", Unit.VALUE, 134.65, 23.24);
}
