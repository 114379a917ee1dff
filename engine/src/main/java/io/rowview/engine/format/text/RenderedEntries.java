package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/** The texts of the entries of a source's dictionary, each rendered when it first appears. */
final class RenderedEntries {
  /** In place of the span of an entry for which there is no room. */
  static final long NO_ROOM = -1;

  private static final int SPAN_BITS = 22;
  private static final int SPAN_MASK = (1 << SPAN_BITS) - 1;

  /** Spans carry their dictionary's number, so that none needs clearing. */
  private static final long NEXT_DICTIONARY = 1L << (2 * SPAN_BITS);

  private static final long[] NO_SPANS = {};

  final Text text = new Text(SPAN_MASK);
  private final Budget budget;
  private final Renderer renderer;
  private WeakReference<Column> dictionary = new WeakReference<>(null);
  private long[] spans = NO_SPANS;
  private long stamp;
  private boolean full;

  /** The renderer also takes a null, whose text is kept like an entry's. */
  RenderedEntries(Renderer renderer, Budget budget) {
    this.renderer = renderer;
    this.budget = budget.part();
  }

  static int startOf(long span) {
    return (int) (span >>> SPAN_BITS) & SPAN_MASK;
  }

  static int lengthOf(long span) {
    return (int) span & SPAN_MASK;
  }

  /**
   * Comes before {@link #spanOf}. Returns whether there is room for the entries of this dictionary.
   */
  boolean turnTo(Column source) {
    if (dictionary.get() != source) {
      dictionary = new WeakReference<>(source);
      text.size = 0;
      full = false;
      stamp += NEXT_DICTIONARY;
      if (stamp < 0) {
        stamp = NEXT_DICTIONARY;
        spans = NO_SPANS;
      }
    }
    if (source.size >= spans.length) {
      int length = RawArrays.grown(spans.length, source.size + 1);
      if (!budget.tryHold((long) Long.BYTES * length + text.bytes.length)) {
        return false;
      }
      spans = Arrays.copyOf(spans, length);
    }
    return true;
  }

  /** Where a value's text lies in {@link #text}. */
  long spanOf(Column column, int position) {
    int entry = column.isNull(position) ? 0 : column.ids[position] + 1;
    long span = spans[entry];
    return span >= stamp ? span : render(column, position, entry);
  }

  /** As {@link Cell#putAll}. Returns how many rows it did before it had no room. */
  int putAll(Column column, int[] positions, int[] rows, int count, RowSlots slots) {
    Text out = slots.text;
    int[] ends = slots.ends;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long span = spanOf(column, positions[row]);
      if (span == NO_ROOM) {
        return i;
      }
      ends[row] = out.putAt(ends[row], text.bytes, startOf(span), lengthOf(span));
    }
    return count;
  }

  private long render(Column column, int position, int entry) {
    if (full) {
      return NO_ROOM;
    }
    int start = text.size;
    byte[] before = text.bytes;
    try {
      renderer.put(column, position, text);
      spans[entry] = stamp | (long) start << SPAN_BITS | (text.size - start);
    } catch (Text.TooLong unused) {
      full = true;
    }
    if (text.bytes != before
        && !budget.tryHold((long) Long.BYTES * spans.length + text.bytes.length)) {
      // The earlier entries are all in the old array too.
      text.bytes = before;
      spans[entry] = 0;
      full = true;
    }
    return full ? NO_ROOM : spans[entry];
  }
}
