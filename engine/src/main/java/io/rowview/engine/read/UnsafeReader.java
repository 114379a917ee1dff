package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Turns unsafe rows that lie in one array into columns. Strings stay where they are.
 *
 * <p>A row is a null bitmap in whole words, then a word per field. An array is its length in a
 * word, a null bitmap, then its elements at their own width. A map is the size of its key array in
 * a word, then two arrays. The word of a variable-length value holds its offset from the start of
 * its row or array above its size.
 *
 * <p>The buffer begins with zeros. A null is given offset 0, where it reads as an empty array or
 * map, so that no loop over those has to branch on nulls. Null structs are left out before their
 * fields are read.
 */
final class UnsafeReader {
  private static final int WORD = Long.BYTES;

  /** How many zeros must begin the buffer: an empty map's. */
  static final int ZEROS = 2 * WORD;

  private final Fields fields;
  private final Column[] columns;

  UnsafeReader(Shape row, int[] ordinals) {
    columns =
        Arrays.stream(ordinals).mapToObj(i -> new Column(row.child(i))).toArray(Column[]::new);
    fields = new Fields(columns, ordinals, row.children().size());
  }

  Column[] read(byte[] buffer, int[] rowStarts, int rows) {
    fields.read(buffer, rowStarts, rows);
    return columns;
  }

  /** Half as much again as the columns, for where each nested value starts and how long it is. */
  long retainedBytes() {
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.positionBytes();
    }
    return bytes + bytes / 2;
  }

  /** Some fields of a row or struct. */
  private static final class Fields {
    private final Node[] nodes;
    private final int[] ordinals;
    private final long[] nullAnywhere;

    Fields(Column[] columns, int[] ordinals, int fieldCount) {
      this.nodes = Arrays.stream(columns).map(Node::new).toArray(Node[]::new);
      this.ordinals = ordinals;
      this.nullAnywhere = new long[UnsafeRow.calculateBitSetWidthInBytes(fieldCount) / WORD];
    }

    void read(byte[] buffer, int[] bases, int count) {
      for (int word = 0; word < nullAnywhere.length; word++) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
          bits |= RawArrays.getLong(buffer, bases[i] + word * WORD);
        }
        nullAnywhere[word] = bits;
      }
      for (int i = 0; i < nodes.length; i++) {
        int ordinal = ordinals[i];
        boolean hasNulls = (nullAnywhere[ordinal >>> 6] >>> ordinal & 1) != 0;
        int slot = (nullAnywhere.length + ordinal) * WORD;
        nodes[i].readField(buffer, bases, count, ordinal, slot, hasNulls);
      }
    }
  }

  /** One column, filled from a field of many rows or from the elements of many arrays. */
  private static final class Node {
    private final Column column;
    private final Kind kind;
    private final Fields fields;
    private final Node[] elements;

    /** Shifting a word left and back by this leaves a narrow value, sign-extended. */
    private final int spareBits;

    private int[] starts = {};
    private int[] lengths = {};

    Node(Column column) {
      this.column = column;
      this.kind = column.shape.kind();
      this.spareBits = Long.SIZE - kind.width() * Byte.SIZE;
      Column[] own = kind == Kind.STRUCT ? column.children : new Column[0];
      this.fields = new Fields(own, IntStream.range(0, own.length).toArray(), own.length);
      this.elements =
          kind == Kind.LIST || kind == Kind.MAP
              ? Arrays.stream(column.children).map(Node::new).toArray(Node[]::new)
              : new Node[0];
    }

    void readField(byte[] buffer, int[] bases, int count, int ordinal, int slot, boolean hasNulls) {
      reserve(count);
      column.hasNulls = hasNulls;
      if (hasNulls) {
        byte[] nulls = column.nulls;
        for (int i = 0; i < count; i++) {
          nulls[i] = (byte) (buffer[bases[i] + (ordinal >>> 3)] >> (ordinal & 7) & 1);
        }
      }
      if (kind.isFixed()) {
        long[] values = column.values;
        int spare = spareBits;
        for (int i = 0; i < count; i++) {
          values[i] = RawArrays.getLong(buffer, bases[i] + slot) << spare >> spare;
        }
      } else {
        int[] valueStarts = starts;
        int[] valueLengths = lengths;
        for (int i = 0; i < count; i++) {
          long word = RawArrays.getLong(buffer, bases[i] + slot);
          valueStarts[i] = bases[i] + (int) (word >> 32);
          valueLengths[i] = (int) word;
        }
        readVariable(buffer, count);
      }
    }

    private void readElements(byte[] buffer, int[] arrays, int[] sizes, int count, int total) {
      reserve(total);
      column.hasNulls = readElementNulls(buffer, arrays, sizes, count, total);
      if (kind.isFixed()) {
        readFixedElements(buffer, arrays, sizes, count);
        return;
      }
      int[] valueStarts = starts;
      int[] valueLengths = lengths;
      for (int i = 0, next = 0; i < count; i++) {
        int at = arrays[i] + WORD + UnsafeRow.calculateBitSetWidthInBytes(sizes[i]);
        for (int end = next + sizes[i]; next < end; next++, at += WORD) {
          long word = RawArrays.getLong(buffer, at);
          valueStarts[next] = arrays[i] + (int) (word >> 32);
          valueLengths[next] = (int) word;
        }
      }
      readVariable(buffer, total);
    }

    private void readFixedElements(byte[] buffer, int[] arrays, int[] sizes, int count) {
      long[] values = column.values;
      int width = kind.width();
      int spare = spareBits;
      for (int i = 0, next = 0; i < count; i++) {
        int at = arrays[i] + WORD + UnsafeRow.calculateBitSetWidthInBytes(sizes[i]);
        for (int end = next + sizes[i]; next < end; next++, at += width) {
          values[next] = RawArrays.getLong(buffer, at) << spare >> spare;
        }
      }
    }

    private boolean readElementNulls(
        byte[] buffer, int[] arrays, int[] sizes, int count, int total) {
      boolean found = false;
      for (int i = 0, first = 0; i < count; first += sizes[i++]) {
        for (int base = 0; base < sizes[i]; base += Long.SIZE) {
          long bits = RawArrays.getLong(buffer, arrays[i] + WORD + (base >>> 3));
          if (bits != 0 && !found) {
            Arrays.fill(column.nulls, 0, total, (byte) 0);
            found = true;
          }
          for (; bits != 0; bits &= bits - 1) {
            int element = base + Long.numberOfTrailingZeros(bits);
            if (element < sizes[i]) {
              column.nulls[first + element] = 1;
            }
          }
        }
      }
      return found;
    }

    private void reserve(int count) {
      column.reserve(count);
      if (kind == Kind.BYTES) {
        starts = column.starts;
        lengths = column.lengths;
      } else if (!kind.isFixed()) {
        starts = RawArrays.atLeast(starts, count);
        lengths = RawArrays.atLeast(lengths, count);
      }
    }

    private void readVariable(byte[] buffer, int count) {
      if (kind == Kind.BYTES) {
        column.bytes = buffer;
        return;
      }
      if (kind == Kind.STRUCT) {
        readStructs(buffer, count);
        return;
      }
      if (column.hasNulls) {
        for (int i = 0; i < count; i++) {
          starts[i] &= column.nulls[i] - 1;
        }
      }
      switch (kind) {
        case LIST, MAP -> readCollections(buffer, count);
        case VARIANT -> readVariants(buffer, count);
        case WIDE_DECIMAL -> readWideDecimals(buffer, count);
        default -> {}
      }
    }

    private void readStructs(byte[] buffer, int count) {
      column.sparse = column.hasNulls;
      int present = count;
      if (column.sparse) {
        present = 0;
        for (int i = 0; i < count; i++) {
          column.starts[i] = present;
          starts[present] = starts[i];
          present += 1 - column.nulls[i];
        }
      }
      fields.read(buffer, starts, present);
    }

    private void readCollections(byte[] buffer, int count) {
      if (kind == Kind.MAP) {
        // A map's own size is of no use, so its place holds where the value array starts.
        for (int i = 0; i < count; i++) {
          lengths[i] = starts[i] + WORD + RawArrays.getInt(buffer, starts[i]);
          starts[i] += WORD;
        }
      }
      int total = 0;
      for (int i = 0; i < count; i++) {
        int size = RawArrays.getInt(buffer, starts[i]);
        column.starts[i] = total;
        column.lengths[i] = size;
        total += size;
      }
      elements[0].readElements(buffer, starts, column.lengths, count, total);
      if (kind == Kind.MAP) {
        elements[1].readElements(buffer, lengths, column.lengths, count, total);
      }
    }

    /** A variant is the size of its value in an int, the value, then the metadata. */
    private void readVariants(byte[] buffer, int count) {
      Column value = column.children[0];
      Column metadata = column.children[1];
      for (Column part : column.children) {
        part.reserve(count);
        part.bytes = buffer;
      }
      for (int i = 0; i < count; i++) {
        int size = RawArrays.getInt(buffer, starts[i]);
        value.starts[i] = starts[i] + Integer.BYTES;
        value.lengths[i] = size;
        metadata.starts[i] = starts[i] + Integer.BYTES + size;
        metadata.lengths[i] = lengths[i] - Integer.BYTES - size;
      }
    }

    private void readWideDecimals(byte[] buffer, int count) {
      for (int i = 0; i < count; i++) {
        if (starts[i] != 0) {
          Decimals.putWide(column, i, buffer, starts[i], lengths[i]);
        }
      }
    }
  }
}
