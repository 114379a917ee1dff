package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.decode.Buffer;
import io.rowview.engine.decode.PageBytes;
import io.rowview.engine.decode.Runs;
import org.jspecify.annotations.Nullable;

/** The values of a data page that has the ids of a dictionary's entries. */
final class IdPage {
  private final Column dictionary;

  /** Absent if every id is 0, or the page has none. */
  private final @Nullable Runs runs;

  private long zeros;

  IdPage(Column dictionary, ChunkPages.Page page, int start, Buffer buffer) {
    this.dictionary = dictionary;
    byte[] bytes = page.bytes();
    int width = start < bytes.length ? bytes[start] : 0;
    Undecodable.unless(width >= 0 && width < Integer.SIZE, "a damaged page");
    runs =
        width == 0
            ? null
            : new Runs(
                new PageBytes(bytes, start + 1, bytes.length - start - 1),
                width,
                new int[0],
                page.count(),
                buffer);
    zeros = width == 0 ? lengthOfRuns(bytes, start + 1) : 0;
  }

  /** Gives the column new arrays with this much room, and puts the next values at their start. */
  void read(Column column, int count, int room) {
    int[] ids = new int[room];
    zeros -= count;
    Undecodable.unless(runs == null ? zeros >= 0 : runs.read(ids, 0, count), "a damaged page");
    int last = dictionary.size - 1;
    int outside = 0;
    for (int i = 0; i < count; i++) {
      outside |= ids[i] | (last - ids[i]);
    }
    Undecodable.unless(outside >= 0, "an id that the dictionary lacks");
    if (column.shape.kind() != Kind.WIDE_DECIMAL) {
      column.dictionary = dictionary;
      column.ids = ids;
      return;
    }
    column.values = new long[room];
    column.highs = new long[room];
    for (int i = 0; i < count; i++) {
      column.values[i] = dictionary.values[ids[i]];
      column.highs[i] = dictionary.highs[ids[i]];
    }
  }

  /** Runs of numbers of no bits are their headers alone. */
  private static long lengthOfRuns(byte[] bytes, int start) {
    long length = 0;
    for (int at = start; at < bytes.length; ) {
      int header = 0;
      for (int shift = 0, part = -1; part < 0; shift += 7) {
        Undecodable.unless(shift <= 21, "a damaged page");
        part = bytes[at++];
        header |= (part & 0x7F) << shift;
      }
      Undecodable.unless(header > 1, "a damaged page");
      length += (header & 1) == 0 ? header >>> 1 : 8L * (header >>> 1);
    }
    return length;
  }
}
