package io.rowview.engine.format.parquet.levels;

import io.rowview.engine.column.RawArrays;

/** The positions of a leaf's values in one slice. All leaves of a file take turns with one. */
public final class PresentValues {
  public int count;

  /** If true, the positions are those from {@link #first} on, and are not listed. */
  public boolean dense;

  public int first;
  public int[] positions = {};

  byte[] definitions = {};

  void reserve(int entries) {
    dense = false;
    positions = RawArrays.atLeast(positions, entries);
    definitions = RawArrays.atLeast(definitions, entries);
  }

  /** Counts the definition levels of the slice's entries, unless each of them has a value. */
  public void countLevelsOfGaps(int entries, long[] histogram) {
    for (int i = 0; count < entries && i < entries; i++) {
      histogram[definitions[i]]++;
    }
  }

  public long retainedBytes() {
    return 4L * positions.length + definitions.length;
  }
}
