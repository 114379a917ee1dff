package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.orc.tree.CodedVector;
import io.rowview.engine.memory.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings and binaries. A batch outlives its sources, so values are copied, end to end. */
final class BytesFiller extends Filler<CodedVector> {
  private static final int MIN_PAGE = 1 << 10;

  /** Below half of G1's smallest region, from where an array takes whole regions. */
  private static final int MAX_PAGE = 256 << 10;

  /** Longer values get arrays of their own, so that little of a page is ever wasted. */
  private static final int MAX_SHARED = MAX_PAGE / 16;

  /** Copies of a source's entries are kept only while they take less than this. */
  private static final int MAX_ENTRY_BYTES = 1 << 20;

  private final Budget budget;
  private byte[] page = {};
  private int used;
  private boolean holdsOtherArrays;

  private @Nullable Column source;

  /** The values that have come from {@link #source}. */
  private long sourceValues;

  /** Copies of the source's entries, made as they first appear. */
  private byte[] entries = {};

  private int entryBytes;

  /** By the source's id, where its copy starts plus one, or 0. */
  private int[] entryStarts = {};

  BytesFiller(int size, Budget budget) {
    super(new CodedVector(size));
    this.budget = budget.part();
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    Arrays.fill(vector.codes, at, at + count, CodedVector.NONE);
    byte[] bytes = column.bytes;
    byte[][] arrays = vector.vector;
    for (int i = 0; i < count; i++) {
      if (positions[i] == ABSENT) {
        continue;
      }
      int start = column.starts[positions[i]];
      int length = column.lengths[positions[i]];
      if (length > page.length - used) {
        holdsOtherArrays = true;
        if (length > MAX_SHARED) {
          vector.setRef(at + i, Arrays.copyOfRange(bytes, start, start + length), 0, length);
          continue;
        }
        page = new byte[Math.max(length, Math.min(MAX_PAGE, MIN_PAGE + 2 * page.length))];
        used = 0;
      }
      RawArrays.append(bytes, start, page, used, length);
      // The reference is mostly there from the last batch, and storing one costs a GC barrier.
      if (arrays[at + i] != page) {
        arrays[at + i] = page;
      }
      vector.start[at + i] = used;
      vector.length[at + i] = length;
      used += length;
    }
  }

  @Override
  void copyEntries(Column dictionary, int[] ids, int count, int at, boolean someAbsent) {
    if (dictionary != source) {
      changeSource(dictionary, at);
    }
    sourceValues += count;
    // The tables take time in proportion to the dictionary, which a few values would not repay.
    if (sourceValues < dictionary.size || entryBytes > MAX_ENTRY_BYTES || !hasRoomFor(dictionary)) {
      copy(dictionary, ids, count, at, someAbsent);
      return;
    }
    entryStarts = RawArrays.atLeast(entryStarts, dictionary.size);
    int[] lengths = dictionary.lengths;
    byte[][] arrays = vector.vector;
    for (int i = 0; i < count; i++) {
      int id = ids[i];
      if (id == ABSENT) {
        continue;
      }
      if (entryStarts[id] == 0) {
        keep(dictionary, id);
      }
      if (arrays[at + i] != entries) {
        arrays[at + i] = entries;
      }
      vector.start[at + i] = entryStarts[id] - 1;
      vector.length[at + i] = lengths[id];
      vector.codes[at + i] = id;
    }
  }

  /** For copies of all its entries, and for the tables here and in the column's writer. */
  private boolean hasRoomFor(Column dictionary) {
    return budget.tryHold(dictionary.bytes.length + 3L * Integer.BYTES * dictionary.size);
  }

  private void changeSource(Column dictionary, int at) {
    Arrays.fill(vector.codes, 0, at, CodedVector.NONE);
    vector.generation++;
    source = dictionary;
    sourceValues = 0;
    // The batch may still point into the old copies.
    holdsOtherArrays |= entryBytes > 0;
    entries = new byte[0];
    entryBytes = 0;
    entryStarts = new int[0];
    budget.tryHold(0);
  }

  private void keep(Column dictionary, int id) {
    int length = dictionary.lengths[id];
    int end = Math.addExact(entryBytes, length);
    entries = RawArrays.atLeast(entries, end);
    System.arraycopy(dictionary.bytes, dictionary.starts[id], entries, entryBytes, length);
    entryStarts[id] = entryBytes + 1;
    entryBytes = end;
  }

  @Override
  void reset() {
    used = 0;
    if (holdsOtherArrays) {
      Arrays.fill(vector.vector, null);
      holdsOtherArrays = false;
    }
  }
}
