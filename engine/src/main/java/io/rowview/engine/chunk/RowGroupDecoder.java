package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Decodes some fields of one row group. The columns that it gives are new, and never change. It
 * takes only what a sound file has, and else throws, before it has given the row in question.
 */
public final class RowGroupDecoder {
  /** A position's value, levels and nulls, in a batch and in the one before it. */
  public static final int BYTES_PER_LEVEL = 40;

  private static final int MOST_ROWS = 2048;
  private static final int FEWEST_LEVELS = 16;
  private static final int MOST_LEVELS = 4 * MOST_ROWS;

  private final List<FieldAssembler> fields;
  private final List<ChunkReader> chunks = new ArrayList<>();
  private final long mostBytes;
  private long rowsLeft;

  /** Its columns keep within so many bytes, unless one row has more. */
  public RowGroupDecoder(
      List<StoredField> stored, IntFunction<ChunkPages> pages, long rows, long mostBytes) {
    this.mostBytes = mostBytes;
    rowsLeft = rows;
    Function<StoredField, ChunkReader> readers =
        field -> {
          StoredField.Leaf leaf = Objects.requireNonNull(field.leaf());
          chunks.add(new ChunkReader(field.shape(), leaf, pages.apply(leaf.chunk())));
          return chunks.get(chunks.size() - 1);
        };
    fields =
        stored.stream()
            .map(field -> new FieldAssembler(field, FieldAssembler.Place.ROW, readers))
            .toList();
  }

  /** The next rows, up to the end of any page. So strings need no copy. */
  public Column[] next() {
    int levels =
        (int)
            Math.max(
                FEWEST_LEVELS, Math.min(MOST_LEVELS, mostBytes / BYTES_PER_LEVEL / chunks.size()));
    int rows = (int) Math.min(rowsLeft, Math.min(MOST_ROWS, levels));
    for (ChunkReader chunk : chunks) {
      rows = chunk.rowsReady(rows, levels);
    }
    for (ChunkReader chunk : chunks) {
      chunk.take(rows);
    }
    Column[] columns = new Column[fields.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = fields.get(i).assemble(rows);
    }
    chunks.forEach(ChunkReader::finishRows);
    count(rows);
    return columns;
  }

  /** Just so many rows, if every field is a leaf. */
  public Column[] next(int rows) {
    Column[] columns = new Column[fields.size()];
    long room = mostBytes;
    for (int i = 0; i < columns.length; i++) {
      Column piece = pieceOf(i, rows);
      columns[i] = piece.size == rows ? piece : joined(i, piece, rows, room);
      room -= columns[i].byteCount;
    }
    count(rows);
    return columns;
  }

  private Column pieceOf(int field, int mostRows) {
    ChunkReader chunk = chunks.get(field);
    int rows = chunk.rowsReady(mostRows, mostRows);
    chunk.take(rows);
    Column piece = fields.get(field).assemble(rows);
    chunk.finishRows();
    return piece;
  }

  private Column joined(int field, Column first, int rows, long room) {
    JoinedPieces whole = new JoinedPieces(first, rows, room);
    while (whole.column.size < rows) {
      whole.add(pieceOf(field, rows - whole.column.size));
    }
    return whole.column;
  }

  private void count(int rows) {
    rowsLeft -= rows;
    Undecodable.unless(
        rowsLeft > 0 || chunks.stream().allMatch(ChunkReader::hasEnded), "more values than rows");
  }
}
