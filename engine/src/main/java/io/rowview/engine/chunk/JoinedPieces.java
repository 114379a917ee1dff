package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;

/**
 * One flat column of the pieces that several pages give. It keeps ids for as long as all have them.
 */
final class JoinedPieces {
  final Column column;
  private final BatchRoom room;

  JoinedPieces(Column first, int rows, BatchRoom room) {
    this.room = room;
    column = new Column(first.shape);
    column.reserve(rows);
    column.dictionary = first.dictionary;
    column.ids = new int[first.dictionary == null ? 0 : rows];
    add(first);
  }

  void add(Column piece) {
    int at = column.size;
    if (piece.hasNulls) {
      System.arraycopy(piece.nulls, 0, column.nulls, at, piece.size);
      column.hasNulls = true;
    }
    if (column.dictionary != null && piece.dictionary == null) {
      putValues(column, 0);
      column.dictionary = null;
    }
    if (column.dictionary == null) {
      putValues(piece, at);
    } else {
      System.arraycopy(piece.ids, 0, column.ids, at, piece.size);
    }
    column.size += piece.size;
  }

  private void putValues(Column piece, int at) {
    Column holder = piece.dictionary == null ? piece : piece.dictionary;
    Kind kind = piece.shape.kind();
    for (int i = 0; i < piece.size; i++) {
      int entry = holder == piece ? i : piece.ids[i];
      if (kind != Kind.BYTES) {
        column.values[at + i] = holder.values[entry];
      } else if (!piece.isNull(i)) {
        int length = holder.lengths[entry];
        room.take(length);
        column.starts[at + i] = column.claimBytes(length);
        column.lengths[at + i] = length;
        System.arraycopy(
            holder.bytes, holder.starts[entry], column.bytes, column.starts[at + i], length);
      }
    }
    if (kind == Kind.WIDE_DECIMAL) {
      System.arraycopy(piece.highs, 0, column.highs, at, piece.size);
    }
  }
}
