package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.IdEncoder;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.jspecify.annotations.Nullable;

/**
 * Values that start a chunk as dictionary ids and may fall back to plain, by parquet-java's rules:
 * a dictionary over its limit makes the whole current page and the rest of the chunk plain, and so
 * does a first page whose ids and dictionary are no smaller than its plain values.
 *
 * <p>A column whose first page fell back will mostly do so in the next chunk too, so there that
 * page is {@linkplain HeldValues held}, and enters the dictionary only if its fate is in doubt.
 */
abstract class DictionaryValues extends PageValues {
  /** The label of both the dictionary page and its data pages in format version 1. */
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  /** The table of a shorter page stays in the cache. */
  private static final int FEWEST_WORTH_HOLDING = 256;

  /** Where a value goes. */
  private enum Mode {
    /** To the plain page, in a chunk that has no dictionary. */
    PLAIN,
    /** Aside, until the first page shows whether a dictionary could pay. */
    HELD,
    IDS,
    /** To the plain page, but counted as parquet-java counts it while it has a dictionary. */
    FALLEN_BACK
  }

  /** This page's ids, while the dictionary is in use. */
  final PageIds page;

  private final HeldValues held;
  private final Translation translation;
  private final Budget forEmptyDictionary;
  private Mode mode = Mode.PLAIN;
  private boolean expectsFallBack;

  private boolean firstPage;
  private int maxBytes;

  /** The entries up to the last page that used the dictionary, which are all that is written. */
  private int entriesUsed;

  DictionaryValues(HeldValues held, Scratch scratch, Budget budget) {
    super(scratch, budget);
    this.page = new PageIds(budget);
    this.forEmptyDictionary = budget.part();
    this.held = held;
    this.translation = new Translation(budget);
  }

  /** Whether these values are written as they are, and share an id only if their bits are equal. */
  abstract boolean canHold(Column column, int from, int to);

  /** Sees each block first, to count its size and to feed the bloom filter. */
  abstract void observe(Column column, int from, int to);

  /**
   * Stores ids from the end of {@link #page} on, and returns where it stopped: early, if the
   * dictionary is over the limit, or the next value would take it there.
   */
  abstract int lookUp(Column column, int from, int to, int limit);

  /** The id of an entry of the source's dictionary, or -1 if it cannot be given one for good. */
  abstract int idOfEntry(Column source, int entry);

  abstract void addPlain(Column column, int from, int to);

  abstract Column entries();

  abstract long dictionaryBytes();

  abstract BytesInput dictionaryPage(int entries, int limit);

  abstract BytesInput plainPage();

  /** Empties the dictionary, and keeps its tables only if they are to be used again. */
  abstract void clearDictionary(boolean keepTables);

  abstract long retainedByDictionary();

  /** Widens this page's bounds to some values. */
  abstract void bound(Column column, int from, int to);

  /** Writes values that have already been observed and converted as plain. */
  abstract void rewritePlain(Column column, int count);

  abstract List<?> boundsSoFar();

  /**
   * The size that parquet-java reckons for this page while it has a dictionary to fall back from.
   */
  abstract long rawSize();

  @Override
  public void startChunk(ChunkSettings chunk) {
    super.startChunk(chunk);
    ChunkSettings.Dictionary dictionary = chunk.dictionary();
    mode = dictionary == null ? Mode.PLAIN : expectsFallBack ? Mode.HELD : Mode.IDS;
    maxBytes = dictionary == null ? 0 : dictionary.maxBytes();
    firstPage = true;
  }

  @Override
  final @Nullable ValuesWriter delegateAmong(ChunkSettings.VersionTwo writers) {
    Encoding direct = writers.direct().getEncoding();
    return direct == Encoding.PLAIN || direct == Encoding.BYTE_STREAM_SPLIT
        ? null
        : writers.direct();
  }

  @Override
  public final void endChunk() {
    super.endChunk();
    held.clear();
    entriesUsed = 0;
    dropDictionary();
  }

  @Override
  final void addBlock(Column column, int from, int to) {
    observe(column, from, to);
    Column source = column.dictionary;
    if (source == null) {
      addValues(column, from, to);
    } else if (mode != Mode.IDS || !translate(source, column.ids, from, to)) {
      addValues(scratch.decode(source, column.ids, from, to), 0, to - from);
    }
  }

  @Override
  final BytesInput encode() {
    if (mode == Mode.HELD) {
      release(held.leastEncodedBytes() < rawSize() ? Mode.IDS : Mode.FALLEN_BACK);
    }
    if (mode == Mode.IDS) {
      int size = entries().size;
      IdEncoder encoder = scratch.idEncoder;
      encoder.begin(size);
      page.forEachBlock(encoder::add);
      if (encoder.finish() + dictionaryBytes() < rawSize() || !firstPage) {
        entriesUsed = size;
        expectsFallBack = false;
        return encoder.cut(settings().cutters().ofIds(maxBytes));
      }
      fallBack();
    }
    if (firstPage) {
      expectsFallBack = count >= FEWEST_WORTH_HOLDING;
    }
    return plainPage();
  }

  @Override
  final List<?> bounds() {
    if (mode == Mode.IDS) {
      Column entries = entries();
      page.forEachBlock(
          (ids, length) -> {
            int distinct = scratch.dropRepeats(ids, length, entries.size);
            for (int from = 0; from < distinct; from += Scratch.BLOCK) {
              int to = Math.min(distinct, from + Scratch.BLOCK);
              bound(scratch.recall(entries, ids, from, to), 0, to - from);
            }
          });
    }
    return boundsSoFar();
  }

  @Override
  public final long bufferedSize() {
    return mode == Mode.PLAIN ? super.bufferedSize() : rawSize();
  }

  @Override
  public final Encoding encoding() {
    return mode == Mode.IDS ? labelOr(Encoding.RLE_DICTIONARY) : super.encoding();
  }

  @Override
  public void startPage() {
    super.startPage();
    page.clear();
    firstPage = false;
  }

  /** parquet-java asks twice, when it flushes a chunk and when it closes it. */
  @Override
  public final @Nullable DictionaryPage takeDictionaryPage() {
    int size = entriesUsed;
    entriesUsed = 0;
    return size == 0
        ? null
        : new DictionaryPage(dictionaryPage(size, maxBytes), size, labelOr(Encoding.PLAIN));
  }

  private Encoding labelOr(Encoding inVersionTwo) {
    return settings().versionTwo() == null ? DICTIONARY : inVersionTwo;
  }

  private void addValues(Column column, int from, int to) {
    // Repeats of a huge value would fill the heap, where a dictionary keeps one.
    if (mode == Mode.HELD
        && rawSize() <= 2L * maxBytes
        && canHold(column, from, to)
        && held.tryAdd(column, from, to)) {
      count += to - from;
      return;
    }
    if (mode == Mode.HELD) {
      release(Mode.IDS);
    }
    int done = from;
    if (mode == Mode.IDS) {
      page.reserve(to - from);
      done = lookUp(column, from, to, maxBytes);
      page.count += done - from;
      count += done - from;
      if (done < to || isFull()) {
        fallBack();
      }
    }
    if (done < to) {
      addPlain(column, done, to);
      count += to - done;
    }
  }

  private void release(Mode next) {
    mode = next;
    count = 0;
    for (int from = 0; from < held.column.size; from += Scratch.BLOCK) {
      addValues(held.column, from, Math.min(held.column.size, from + Scratch.BLOCK));
    }
    held.clear();
  }

  /** Maps the source's ids to ours, touching a value only the first time that it appears. */
  private boolean translate(Column source, int[] sourceIds, int from, int to) {
    int[] known = translation.of(source);
    if (known == null) {
      return false;
    }
    page.reserve(to - from);
    int[] target = page.ids;
    int shift = page.count - from;
    int missing = 0;
    for (int i = from; i < to; i++) {
      int id = known[sourceIds[i]];
      target[i + shift] = id;
      missing |= id;
    }
    if (missing < 0 && !learn(known, source, sourceIds, from, to)) {
      return false;
    }
    page.count += to - from;
    count += to - from;
    if (isFull()) {
      fallBack();
    }
    return true;
  }

  private boolean learn(int[] known, Column source, int[] sourceIds, int from, int to) {
    for (int i = from, at = page.count; i < to; i++, at++) {
      int entry = sourceIds[i];
      if (known[entry] < 0) {
        known[entry] = idOfEntry(source, entry);
        if (known[entry] < 0) {
          return false;
        }
      }
      page.ids[at] = known[entry];
    }
    return true;
  }

  private boolean isFull() {
    return dictionaryBytes() > maxBytes;
  }

  private void fallBack() {
    mode = Mode.FALLEN_BACK;
    Column entries = entries();
    page.forEachBlock(
        (ids, length) -> {
          for (int from = 0; from < length; from += Scratch.BLOCK) {
            int to = Math.min(length, from + Scratch.BLOCK);
            rewritePlain(scratch.recall(entries, ids, from, to), to - from);
          }
        });
    page.clear();
    if (entriesUsed == 0) {
      dropDictionary();
    }
  }

  private void dropDictionary() {
    translation.clear();
    clearDictionary(forEmptyDictionary.mayKeep(retainedByDictionary()));
  }
}
