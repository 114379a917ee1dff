package io.rowview.pack;

import io.rowview.column.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * What the writers and readers of one task's segments have in common.
 *
 * <p>A segment is some rows of all columns, in bytes: the row count and an epoch as ints, then each
 * node of the schema in preorder. A node is a byte of flags, a byte a position if it has nulls, and
 * then ids in two bytes, fixed values at their own width, or lengths as ints. Lengths are followed
 * by the strings, or by the nodes of the elements. Segments of one epoch agree on which nodes hold
 * ids.
 */
public final class SegmentFormat {
  static final int HEADER = 2 * Integer.BYTES;
  static final byte HAS_NULLS = 1;
  static final byte HAS_IDS = 2;

  private static final long ALL_DICTIONARIES = 48L << 20;

  final Shape row;

  /** One for each node, in preorder. */
  final List<SharedDictionary> dictionaries = new ArrayList<>();

  private SegmentFormat(Shape row, long bytesPerLeaf) {
    this.row = row;
    row.children().forEach(field -> addDictionaries(field, bytesPerLeaf));
  }

  /** Segments that are all written before any is read. */
  public static SegmentFormat keepingDictionaries(Shape row) {
    long allowed = Math.min(ALL_DICTIONARIES, Runtime.getRuntime().maxMemory() / 64);
    return new SegmentFormat(row, allowed / row.leafCount());
  }

  /** Segments that each stand alone. */
  public static SegmentFormat plain(Shape row) {
    return new SegmentFormat(row, 0);
  }

  public long retainedBytes() {
    return dictionaries.stream().mapToLong(SharedDictionary::retainedBytes).sum();
  }

  private void addDictionaries(Shape shape, long bytesPerLeaf) {
    dictionaries.add(new SharedDictionary(shape, bytesPerLeaf));
    shape.children().forEach(child -> addDictionaries(child, bytesPerLeaf));
  }
}
