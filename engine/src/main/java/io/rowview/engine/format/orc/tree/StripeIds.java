package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.DynamicIntArray;
import org.apache.orc.impl.IntegerWriter;

/**
 * The dictionary ids that ORC's string writer holds until a stripe ends, moved a chunk at a time.
 * Its own array divides to find each element.
 *
 * @param idChunks gives the arrays that hold the ids, until those grow
 * @param entries those of the row index that still lack their positions among the ids
 * @param entryStarts for each of them, as a {@code Long}, how many ids come before it
 */
public record StripeIds(
    DynamicIntArray ids,
    Supplier<int[][]> idChunks,
    int chunkSize,
    IntegerWriter output,
    List<?> entries,
    List<?> entryStarts,
    Supplier<OrcProto.RowIndex.Builder> rowIndex) {
  void add(int[] source, int count) {
    if (count == 0) {
      return;
    }
    int at = ids.size();
    ids.set(at + count - 1, 0);
    int[][] chunks = idChunks.get();
    for (int done = 0, length; done < count; done += length, at += length) {
      length = Math.min(count - done, chunkSize - at % chunkSize);
      System.arraycopy(source, done, chunks[at / chunkSize], at % chunkSize, length);
    }
  }

  /**
   * Writes each id's rank in the sorted dictionary, and completes the row index with the places
   * where its entries start. That leaves ORC's writer only the dictionary itself to flush.
   */
  void flush(Dictionary dictionary) throws IOException {
    int[] ranks = new int[dictionary.size()];
    int[] nextRank = {0};
    dictionary.visit(entry -> ranks[entry.getOriginalPosition()] = nextRank[0]++);
    int done = 0;
    for (int i = 0; i < entries.size(); i++) {
      int start = Math.toIntExact((Long) entryStarts.get(i));
      write(done, start, ranks);
      done = start;
      OrcProto.RowIndexEntry.Builder entry = ((OrcProto.RowIndexEntry) entries.get(i)).toBuilder();
      output.getPosition(entry::addPositions);
      rowIndex.get().addEntry(entry.build());
    }
    write(done, ids.size(), ranks);
    ids.clear();
    entries.clear();
  }

  private void write(int from, int to, int[] ranks) throws IOException {
    int[][] chunks = idChunks.get();
    for (int at = from, length; at < to; at += length) {
      int[] chunk = chunks[at / chunkSize];
      int first = at % chunkSize;
      length = Math.min(to - at, chunkSize - first);
      for (int i = first; i < first + length; i++) {
        output.write(ranks[chunk[i]]);
      }
    }
  }
}
