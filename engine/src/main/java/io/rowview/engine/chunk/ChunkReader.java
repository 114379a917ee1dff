package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.decode.Buffer;
import io.rowview.engine.decode.PageBytes;
import io.rowview.engine.decode.Runs;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the levels and the values of one column chunk, for some rows of one page at a time. */
final class ChunkReader {
  private static final int[] NONE = {};

  final StoredField.Leaf leaf;
  final boolean hasStrings;

  /** The levels of the rows that have been taken. Without lists, repetitions are all 0. */
  int count;

  int[] repetitions = NONE;

  /** Not to be read if {@link #allPresent}. */
  int[] definitions = NONE;

  boolean allPresent;

  private final ChunkPages pages;
  private final BatchRoom room;
  private final @Nullable Column dictionary;
  private final Buffer repetitionRun = new Buffer();
  private final Buffer definitionRun = new Buffer();
  private final Buffer idRun = new Buffer();
  private @Nullable Runs repetitionRuns;
  private @Nullable Runs definitionRuns;
  private @Nullable PlainPage plain;
  private @Nullable IdPage ids;

  /** The page's levels that have not been taken, and how many of those are in the array. */
  private int left;

  private int unpacked;

  ChunkReader(Shape shape, StoredField.Leaf leaf, ChunkPages pages, BatchRoom room) {
    this.leaf = leaf;
    this.hasStrings = shape.kind() == Kind.BYTES;
    this.room = room;
    this.pages = pages;
    dictionary = pages.dictionary().map(page -> dictionaryOf(shape, page)).orElse(null);
  }

  /** About how many of the page's next levels have so many bytes of strings; at least one. */
  int levelsWithin(long bytes) {
    requirePage();
    long inPage = hasStrings && plain != null ? plain.bytesLeft() : 0;
    return inPage <= bytes ? left : (int) Math.max(1, left * bytes / inPage);
  }

  /** How many whole rows the page has within these limits. One row may pass that on levels. */
  int rowsReady(int mostRows, int mostLevels) {
    requirePage();
    if (leaf.maxRepetition() == 0) {
      return Math.min(left, Math.min(mostRows, mostLevels));
    }
    for (long wanted = mostLevels + 1L; ; wanted *= 2) {
      unpackRepetitions((int) Math.min(left, wanted));
      int rows = unpacked == left ? 1 : 0;
      for (int i = 1; i < unpacked; i++) {
        rows += repetitions[i] == 0 ? 1 : 0;
      }
      if (rows > 0) {
        return Math.min(rows, mostRows);
      }
    }
  }

  /** Takes the levels of rows that are ready. */
  void take(int rows) {
    count = leaf.maxRepetition() == 0 ? rows : levelsOf(rows);
    room.take((long) count * RowGroupDecoder.BYTES_PER_LEVEL);
    Runs runs = definitionRuns;
    allPresent = runs == null || (runs.hasNumbers() && runs.skipIfAll(leaf.maxDefinition(), count));
    repetitions = RawArrays.atLeast(repetitions, count);
    if (runs != null && !allPresent) {
      definitions = RawArrays.atLeast(definitions, count);
      Undecodable.unless(
          runs.read(definitions, 0, count) && areUpTo(definitions, 0, count, leaf.maxDefinition()),
          "a damaged page");
    }
  }

  /** The definitions of the rows that have been taken, for a caller that has no quicker way. */
  int[] allDefinitions() {
    if (allPresent) {
      definitions = RawArrays.atLeast(definitions, count);
      Arrays.fill(definitions, 0, count, leaf.maxDefinition());
    }
    return definitions;
  }

  /** Puts the values of those rows at the positions that are not null. */
  void readValues(Column column) {
    int present = column.size - nullsOf(column);
    if (ids != null) {
      ids.read(column, present, column.size);
    } else {
      Objects.requireNonNull(plain).readCopy(column, present, room);
    }
    if (column.hasNulls) {
      Stream.of(column.ids, column.starts, column.lengths)
          .forEach(ints -> spread(ints, column.nulls, present));
      Stream.of(column.values, column.highs).forEach(longs -> spread(longs, column.nulls, present));
    }
  }

  /** Only the next page's first level shows that the last row has ended. */
  void finishRows() {
    left -= count;
    if (leaf.maxRepetition() > 0) {
      unpacked -= count;
      System.arraycopy(repetitions, count, repetitions, 0, unpacked);
      if (left == 0 && pages.hasNext()) {
        openPage();
      }
    }
  }

  boolean hasEnded() {
    return left == 0 && !pages.hasNext();
  }

  private int levelsOf(int rows) {
    int end = 0;
    for (int begun = 0; end < unpacked; end++) {
      begun += repetitions[end] == 0 ? 1 : 0;
      if (begun > rows) {
        break;
      }
    }
    return end;
  }

  private void unpackRepetitions(int levels) {
    if (levels > unpacked) {
      room.take(levels > repetitions.length ? (long) levels * Integer.BYTES : 0);
      repetitions = RawArrays.atLeast(repetitions, levels);
      Undecodable.unless(
          Objects.requireNonNull(repetitionRuns).read(repetitions, unpacked, levels - unpacked)
              && areUpTo(repetitions, unpacked, levels, leaf.maxRepetition()),
          "a damaged page");
      unpacked = levels;
    }
  }

  private void requirePage() {
    if (left == 0) {
      openPage();
    }
  }

  private void openPage() {
    // A page may be as large as the heap has room for.
    plain = null;
    ids = null;
    repetitionRuns = null;
    definitionRuns = null;
    ChunkPages.Page page = pages.next();
    left = page.count();
    Undecodable.unless(left > 0, "an empty page");
    int definitionsAt = endOfLevels(page, 0, leaf.maxRepetition());
    int valuesAt = endOfLevels(page, definitionsAt, leaf.maxDefinition());
    repetitionRuns = levels(page, 0, definitionsAt, leaf.maxRepetition(), repetitionRun);
    definitionRuns = levels(page, definitionsAt, valuesAt, leaf.maxDefinition(), definitionRun);
    plain = page.hasIds() ? null : new PlainPage(leaf, page.bytes(), valuesAt);
    ids =
        page.hasIds()
            ? new IdPage(Objects.requireNonNull(dictionary), page, valuesAt, idRun)
            : null;
    if (leaf.maxRepetition() > 0) {
      unpackRepetitions(1);
      Undecodable.unless(repetitions[0] == 0, "a row that lies in two pages");
    }
  }

  private Column dictionaryOf(Shape shape, ChunkPages.Page page) {
    Undecodable.unless(
        leaf.width() != StoredField.BITS && page.count() <= page.bytes().length,
        "a damaged dictionary");
    Column entries = new Column(shape);
    entries.size = page.count();
    // The id under a null is 0, even if there is no entry.
    new PlainPage(leaf, page.bytes(), 0).read(entries, entries.size, entries.size + 1);
    return entries;
  }

  private static int nullsOf(Column column) {
    int nulls = 0;
    for (int i = 0, end = column.hasNulls ? column.size : 0; i < end; i++) {
      nulls += column.nulls[i];
    }
    return nulls;
  }

  private static int endOfLevels(ChunkPages.Page page, int start, int highest) {
    if (highest == 0) {
      return start;
    }
    int length = RawArrays.getInt(page.bytes(), start);
    Undecodable.unless(
        length >= 0 && length <= page.bytes().length - start - Integer.BYTES, "a damaged page");
    return start + Integer.BYTES + length;
  }

  private static @Nullable Runs levels(
      ChunkPages.Page page, int start, int end, int highest, Buffer buffer) {
    int from = start + Integer.BYTES;
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    return highest == 0
        ? null
        : new Runs(
            new PageBytes(page.bytes(), from, end - from), width, NONE, page.count(), buffer);
  }

  private static boolean areUpTo(int[] levels, int from, int to, int highest) {
    int beyond = 0;
    for (int i = from; i < to; i++) {
      beyond |= highest - levels[i];
    }
    return beyond >= 0;
  }

  /** Moves values from the start of an array to their positions. An array not in use is empty. */
  private static void spread(int[] values, byte[] nulls, int present) {
    for (int to = values.length - 1, from = present - 1; to > from; to--) {
      values[to] = values[Math.max(0, from)] & (nulls[to] - 1);
      from -= 1 - nulls[to];
    }
  }

  private static void spread(long[] values, byte[] nulls, int present) {
    for (int to = values.length - 1, from = present - 1; to > from; to--) {
      values[to] = values[Math.max(0, from)] & (nulls[to] - 1L);
      from -= 1 - nulls[to];
    }
  }
}
