package io.rowview.engine.spill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentWriter;
import java.util.List;

/** Splits a window of columns by key, with a counting sort, and appends a segment to each run. */
public final class Scatter {
  private final SegmentWriter writer;
  private int[] ids = {};
  private int[] positions = {};

  /** The ids in this window. Only these are visited, so a window's cost ignores the other keys. */
  private int[] present = {};

  /** For each id, its rows in this window and then where they go; 0 between windows. */
  private int[] cursors = {};

  public Scatter(SegmentFormat format) {
    this.writer = new SegmentWriter(format);
  }

  /** Where the caller puts the key id of each row of the next window. */
  public int[] ids(int rows) {
    ids = RawArrays.atLeast(ids, rows);
    positions = RawArrays.atLeast(positions, rows);
    present = RawArrays.atLeast(present, rows + 1);
    return ids;
  }

  public void write(Column[] columns, int from, int to, List<Run> runs) {
    cursors = RawArrays.atLeast(cursors, runs.size());
    int distinct = sort(from, to - from);
    writer.use(columns);
    for (int i = 0, start = 0; i < distinct; i++) {
      Run run = runs.get(present[i]);
      int end = cursors[present[i]];
      cursors[present[i]] = 0;
      append(positions, start, end, run);
      start = end;
    }
  }

  /** Appends a whole window to one run. */
  public void append(Column[] columns, int from, int to, Run run) {
    positions = RawArrays.atLeast(positions, to - from);
    for (int i = 0; i < to - from; i++) {
      positions[i] = from + i;
    }
    writer.use(columns);
    append(positions, 0, to - from, run);
  }

  /** Comes before the positions of these columns are appended. */
  public void use(Column[] columns) {
    writer.use(columns);
  }

  public void append(int[] chosen, int from, int to, Run run) {
    writer.write(
        chosen, from, to, (segment, length) -> run.append(segment, length, writer.positionCount()));
  }

  private int sort(int from, int rows) {
    int distinct = 0;
    for (int i = 0; i < rows; i++) {
      present[distinct] = ids[i];
      distinct += (cursors[ids[i]]++ - 1) >>> 31;
    }
    for (int i = 0, start = 0; i < distinct; i++) {
      int count = cursors[present[i]];
      cursors[present[i]] = start;
      start += count;
    }
    for (int i = 0; i < rows; i++) {
      positions[cursors[ids[i]]++] = from + i;
    }
    return distinct;
  }
}
