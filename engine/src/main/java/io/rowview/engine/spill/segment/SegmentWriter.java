package io.rowview.engine.spill.segment;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.spill.segment.SharedDictionary.Holds;
import org.jspecify.annotations.Nullable;

/** Copies chosen rows of columns into segments. See {@link SegmentFormat}. */
public final class SegmentWriter {
  /** Takes the first {@code length} bytes of a buffer that is then used again. */
  @FunctionalInterface
  public interface Output {
    void accept(byte[] segment, int length);

    /** May take a row that is larger than a segment should be, which then gets none. */
    default boolean takesApart(int position) {
      return false;
    }
  }

  /** Rows are split over segments to stay below this, unless one row is larger. */
  private static final int LARGEST = 2 << 20;

  /** Values are stored as whole words, and short strings four words at a time. */
  private static final int SLACK = 32;

  private static final int NO_NULLS = -1;

  private final Node[] fields;
  private final Budget budget;
  private final SegmentFormat format;
  private byte[] out = {};
  private int size;
  private int limit;
  private long positionCount;

  public SegmentWriter(SegmentFormat format) {
    fields = nodes(format.row, format.dictionaries.iterator());
    budget = format.budget.part();
    this.format = format;
  }

  /** Points the writer at columns, for any number of calls to {@link #write}. */
  public void use(Column[] columns) {
    if (!budget.mayKeep(out.length + retainedBytes(fields))) {
      out = new byte[0];
      dropBuffers(fields);
    }
    for (int i = 0; i < fields.length; i++) {
      fields[i].use(columns[i]);
    }
  }

  /** Writes the rows at {@code positions[from]} up to {@code positions[to]}. */
  public void write(int[] positions, int from, int to, Output output) {
    if (tryWrite(positions, from, to, LARGEST)) {
      output.accept(out, size);
    } else if (to - from > 1) {
      int middle = (from + to) >>> 1;
      write(positions, from, middle, output);
      write(positions, middle, to, output);
    } else if (!output.takesApart(positions[from])) {
      if (!tryWrite(positions, from, to, Integer.MAX_VALUE - SLACK)) {
        throw new IllegalArgumentException("a row is larger than 2 GiB");
      }
      output.accept(out, size);
    }
  }

  /** The positions of all nodes in the latest segment. */
  public long positionCount() {
    return positionCount;
  }

  private boolean tryWrite(int[] positions, int from, int to, int mostBytes) {
    size = 0;
    positionCount = 0;
    limit = mostBytes;
    claim(SegmentFormat.HEADER);
    boolean fits = writeAll(fields, positions, from, to - from);
    RawArrays.putInt(out, 0, to - from);
    RawArrays.putInt(out, Integer.BYTES, format.epoch);
    return fits;
  }

  private Node[] nodes(Shape parent, java.util.Iterator<SharedDictionary> dictionaries) {
    Node[] nodes = new Node[parent.children().size()];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] =
          new Node(parent.child(i), dictionaries.next(), nodes(parent.child(i), dictionaries));
    }
    return nodes;
  }

  private static long retainedBytes(Node[] nodes) {
    long bytes = 0;
    for (Node node : nodes) {
      bytes += (long) Integer.BYTES * node.derived.length + retainedBytes(node.children);
    }
    return bytes;
  }

  private static void dropBuffers(Node[] nodes) {
    for (Node node : nodes) {
      node.derived = new int[0];
      dropBuffers(node.children);
    }
  }

  private static boolean writeAll(Node[] nodes, int[] positions, int from, int count) {
    for (Node node : nodes) {
      if (!node.write(positions, from, count)) {
        return false;
      }
    }
    return true;
  }

  /** Returns where the bytes go, or -1 if the segment has no room for them. */
  private int claim(long bytes) {
    if (bytes > limit - size) {
      return -1;
    }
    int at = size;
    size += (int) bytes;
    out = RawArrays.atLeast(out, size + SLACK);
    return at;
  }

  private final class Node {
    private final Kind kind;
    private final SharedDictionary shared;
    private final Node[] children;
    private Column column;
    private char @Nullable [] translation;
    private int[] derived = {};
    private boolean isNewColumn;

    Node(Shape shape, SharedDictionary shared, Node[] children) {
      this.kind = shape.kind();
      this.shared = shared;
      this.children = children;
      this.column = shared.entries();
    }

    void use(Column next) {
      column = next;
      isNewColumn = true;
    }

    /**
     * Waits for the column's first position, since one without any need not have its dictionary.
     */
    private void chooseIdsOrValues() {
      Column dictionary = column.dictionary;
      boolean asValues = format.keepsToValues && shared.holds == Holds.VALUES;
      char[] ids = dictionary == null || asValues ? null : shared.translate(dictionary);
      Holds holds = ids == null ? Holds.VALUES : Holds.IDS;
      format.epoch += shared.holds == Holds.NOTHING || shared.holds == holds ? 0 : 1;
      shared.holds = holds;
      isNewColumn = false;
      translation = ids;
      for (int i = 0; i < children.length; i++) {
        children[i].use(column.children[i]);
      }
    }

    boolean write(int[] positions, int from, int count) {
      if (isNewColumn) {
        chooseIdsOrValues();
      }
      positionCount += count;
      int flagsAt = claim(1L + (column.hasNulls ? count : 0));
      if (flagsAt < 0) {
        return false;
      }
      int nullsAt = column.hasNulls ? writeNulls(positions, from, count, flagsAt + 1) : NO_NULLS;
      char[] ids = translation;
      out[flagsAt] =
          (byte)
              ((nullsAt == NO_NULLS ? 0 : SegmentFormat.HAS_NULLS)
                  | (ids == null ? 0 : SegmentFormat.HAS_IDS));
      Column dictionary = column.dictionary;
      if (ids != null && nullsAt == NO_NULLS) {
        return writeIds(ids, positions, from, count);
      }
      if (dictionary == null) {
        return writeValues(column, positions, from, count, nullsAt);
      }
      derived = RawArrays.atLeast(derived, count);
      int[] entries = derived;
      for (int i = 0; i < count; i++) {
        entries[i] = column.ids[positions[from + i]] & present(nullsAt, i);
      }
      return ids != null
          ? writeEntries(ids, count)
          : writeValues(dictionary, entries, 0, count, nullsAt);
    }

    private int writeNulls(int[] positions, int from, int count, int at) {
      byte[] bytes = out;
      byte[] nulls = column.nulls;
      int any = 0;
      for (int i = 0; i < count; i++) {
        int isNull = nulls[positions[from + i]];
        bytes[at + i] = (byte) isNull;
        any |= isNull;
      }
      size -= any == 0 ? count : 0;
      return any == 0 ? NO_NULLS : at;
    }

    /** All ones for a value, and 0 for a null. */
    private int present(int nullsAt, int index) {
      return nullsAt < 0 ? -1 : out[nullsAt + index] - 1;
    }

    private boolean writeIds(char[] ids, int[] positions, int from, int count) {
      int at = claim(2L * count);
      byte[] bytes = out;
      int[] sourceIds = column.ids;
      for (int i = 0; at >= 0 && i < count; i++) {
        RawArrays.putShort(bytes, at + 2 * i, (short) ids[sourceIds[positions[from + i]]]);
      }
      return at >= 0;
    }

    private boolean writeEntries(char[] ids, int count) {
      int at = claim(2L * count);
      for (int i = 0; at >= 0 && i < count; i++) {
        RawArrays.putShort(out, at + 2 * i, (short) ids[derived[i]]);
      }
      return at >= 0;
    }

    private boolean writeValues(Column holder, int[] positions, int from, int count, int nullsAt) {
      return switch (kind) {
        case NULL -> true;
        case STRUCT, VARIANT -> writeFields(positions, from, count, nullsAt);
        case BYTES, LIST, MAP -> writeRanges(holder, positions, from, count, nullsAt);
        case WIDE_DECIMAL ->
            writeFixed(holder.values, positions, from, count)
                && writeFixed(holder.highs, positions, from, count);
        default -> writeFixed(holder.values, positions, from, count);
      };
    }

    private boolean writeFields(int[] positions, int from, int count, int nullsAt) {
      if (nullsAt == NO_NULLS && !column.sparse) {
        return writeAll(children, positions, from, count);
      }
      derived = RawArrays.atLeast(derived, count);
      int structs = 0;
      for (int i = 0; i < count; i++) {
        derived[structs] = column.fieldsAt(positions[from + i]);
        structs -= present(nullsAt, i);
      }
      return structs == 0 || writeAll(children, derived, 0, structs);
    }

    private boolean writeFixed(long[] values, int[] positions, int from, int count) {
      int width = kind.width();
      int at = claim((long) width * count);
      byte[] bytes = out;
      for (int i = 0; at >= 0 && i < count; i++) {
        RawArrays.putLong(bytes, at + i * width, values[positions[from + i]]);
      }
      return at >= 0;
    }

    private boolean writeRanges(Column holder, int[] positions, int from, int count, int nullsAt) {
      int lengthsAt = claim(4L * count);
      if (lengthsAt < 0) {
        return false;
      }
      int[] lengths = holder.lengths;
      long total = 0;
      for (int i = 0; i < count; i++) {
        int length = lengths[positions[from + i]] & present(nullsAt, i);
        RawArrays.putInt(out, lengthsAt + 4 * i, length);
        total += length;
      }
      if (total > limit - size) {
        return false;
      }
      if (kind == Kind.BYTES) {
        copyStrings(holder, positions, from, count, nullsAt, claim(total));
        return true;
      }
      listElements(positions, from, count, lengthsAt, (int) total);
      return total == 0 || writeAll(children, derived, 0, (int) total);
    }

    private void copyStrings(
        Column holder, int[] positions, int from, int count, int nullsAt, int first) {
      byte[] bytes = out;
      for (int i = 0, at = first; i < count; i++) {
        int position = positions[from + i];
        int mask = present(nullsAt, i);
        int length = holder.lengths[position] & mask;
        RawArrays.append(holder.bytes, holder.starts[position] & mask, bytes, at, length);
        at += length;
      }
    }

    private void listElements(int[] positions, int from, int count, int lengthsAt, int total) {
      derived = RawArrays.atLeast(derived, total + 4);
      int[] elements = derived;
      for (int i = 0, at = 0; i < count; i++) {
        int start = column.starts[positions[from + i]];
        int length = RawArrays.getInt(out, lengthsAt + 4 * i);
        // Most lists are short: stores that the next list overwrites beat a loop's lost branch.
        elements[at] = start;
        elements[at + 1] = start + 1;
        elements[at + 2] = start + 2;
        elements[at + 3] = start + 3;
        for (int element = 4; element < length; element++) {
          elements[at + element] = start + element;
        }
        at += length;
      }
    }
  }
}
