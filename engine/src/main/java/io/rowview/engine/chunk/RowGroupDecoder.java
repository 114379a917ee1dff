package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import io.rowview.engine.memory.Budget;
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
  /** A position's value, levels and nulls. */
  static final int BYTES_PER_LEVEL = 20;

  /** A batch is sized for one such part of the budget in positions, and another in strings. */
  private static final int BUDGET_PARTS = 6;

  private static final int MOST_ROWS = 2048;
  private static final int FEWEST_LEVELS = 16;
  private static final int MOST_LEVELS = 4 * MOST_ROWS;

  private final List<FieldAssembler> fields;
  private final List<ChunkReader> chunks = new ArrayList<>();
  private final BatchRoom room;
  private final int levelsPerChunk;
  private final long bytesPerChunk;
  private long rowsLeft;

  /** It gives up on rows for which its own part of a budget has no room. */
  public RowGroupDecoder(
      List<StoredField> stored, IntFunction<ChunkPages> pages, long rows, Budget budget) {
    room = new BatchRoom(budget);
    rowsLeft = rows;
    Function<StoredField, ChunkReader> readers =
        field -> {
          StoredField.Leaf leaf = Objects.requireNonNull(field.leaf());
          chunks.add(new ChunkReader(field.shape(), leaf, pages.apply(leaf.chunk()), room));
          return chunks.get(chunks.size() - 1);
        };
    fields =
        stored.stream()
            .map(field -> new FieldAssembler(field, FieldAssembler.Place.ROW, readers))
            .toList();
    levelsPerChunk =
        (int) Math.max(FEWEST_LEVELS, Math.min(MOST_LEVELS, levelsIn(budget) / chunks.size()));
    long ofStrings = chunks.stream().filter(chunk -> chunk.hasStrings).count();
    bytesPerChunk = budget.limit() / BUDGET_PARTS / Math.max(1, ofStrings);
  }

  /** How many positions a batch should have at most, in all of its leaves. */
  public static long levelsIn(Budget budget) {
    return budget.limit() / BUDGET_PARTS / BYTES_PER_LEVEL;
  }

  /** The next rows, up to the end of any page. */
  public Column[] next() {
    room.beginBatch();
    int rows = (int) Math.min(rowsLeft, MOST_ROWS);
    for (ChunkReader chunk : chunks) {
      rows = chunk.rowsReady(rows, Math.min(levelsPerChunk, chunk.levelsWithin(bytesPerChunk)));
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
    room.beginBatch();
    for (int i = 0; i < columns.length; i++) {
      Column piece = pieceOf(i, rows);
      columns[i] = piece.size == rows ? piece : joined(i, piece, rows);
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

  private Column joined(int field, Column first, int rows) {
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
