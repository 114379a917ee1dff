package io.rowview.engine.spill.segment;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * What the writers and readers of one task's segments have in common.
 *
 * <p>A segment is some rows of all columns, in bytes: the row count and an epoch as ints, then each
 * node of the schema in preorder. A node is a byte of flags, a byte a position if it has nulls, and
 * then ids in two bytes, fixed values at their own width, or lengths as ints. Lengths are followed
 * by the strings, or by the nodes of the elements. A struct is followed by the nodes of its fields,
 * which leave out the structs that are null. Nodes without any position are left out. Segments of
 * one epoch agree on which nodes hold ids.
 */
public final class SegmentFormat {
  static final int HEADER = 2 * Integer.BYTES;
  static final byte HAS_NULLS = 1;
  static final byte HAS_IDS = 2;
  private static final int SHARES_PER_LEAF = 4;

  /** What a column's arrays take for a position, beyond what a segment does. */
  private static final int BYTES_PER_POSITION = 12;

  final Shape row;
  final Budget budget;

  /** One for each node, in preorder. */
  final List<SharedDictionary> dictionaries = new ArrayList<>();

  /** For each node, in preorder, the index of the first node that is not beneath it. */
  final List<Integer> subtreeEnds = new ArrayList<>();

  /** Whether a node that has once held values goes on doing so. */
  final boolean keepsToValues;

  int epoch;

  private SegmentFormat(Shape row, Budget budget, Budget forDictionaries, boolean keepsToValues) {
    this.keepsToValues = keepsToValues;
    this.row = row;
    this.budget = budget;
    row.children().forEach(field -> addDictionaries(field, forDictionaries));
  }

  /** Segments that are all written before any is read. */
  public static SegmentFormat keepingDictionaries(Shape row, Budget budget) {
    return new SegmentFormat(row, budget, budget.half(), false);
  }

  /**
   * Segments that are read and written again any number of times, on one thread. Writing one again
   * brings it to the latest epoch, and never begins another.
   */
  public static SegmentFormat rewritten(Shape row, Budget budget) {
    return new SegmentFormat(row, budget, budget.half(), true);
  }

  /** About what a segment takes in columns, given the positions of all its nodes. */
  public static long weightOf(long bytes, long positions) {
    return bytes + positions * BYTES_PER_POSITION;
  }

  public static int rowsOf(byte[] segment, int start) {
    return RawArrays.getInt(segment, start);
  }

  public int nodeCount() {
    return dictionaries.size();
  }

  /** The epoch of the latest segment. */
  public int epoch() {
    return epoch;
  }

  /** Segments that each stand alone. */
  public static SegmentFormat plain(Shape row, Budget budget) {
    return new SegmentFormat(row, budget, Budget.of(0), false);
  }

  private void addDictionaries(Shape shape, Budget forDictionaries) {
    // No leaf may take much more than its share, or the first few would take all.
    long mostBytes = forDictionaries.limit() * SHARES_PER_LEAF / row.leafCount();
    int node = dictionaries.size();
    dictionaries.add(new SharedDictionary(shape, mostBytes, forDictionaries));
    subtreeEnds.add(node);
    shape.children().forEach(child -> addDictionaries(child, forDictionaries));
    subtreeEnds.set(node, dictionaries.size());
  }
}
