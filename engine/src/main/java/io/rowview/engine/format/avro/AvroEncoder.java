package io.rowview.engine.format.avro;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.RowView;
import io.rowview.runtime.Log;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one Avro file from columns. It holds no row between calls. */
public final class AvroEncoder implements FileEncoder {
  /** Records are handed on in pieces of this size, which stay in the processor's cache. */
  private static final int PIECE = 8 << 10;

  private final RecordWriter rows;
  private final AvroFile file;
  private final Budget budget;
  private final LongConsumer stockRows;
  private final BinaryOutput out = new BinaryOutput();
  private final RowView view = new RowView();

  /** The counter is told of the rows that are left to Spark's code. */
  public AvroEncoder(WriterTree tree, AvroFile file, Budget budget, LongConsumer stockRows) {
    this.rows = tree.root;
    this.file = file;
    this.budget = budget.part();
    this.stockRows = stockRows;
  }

  @Override
  public void write(InternalRow row) {
    stockRows.accept(1);
    file.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    try {
      for (int next = from; next < to; ) {
        next = writePiece(columns, next, to);
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
    if (!budget.mayKeep(out.bytes.length)) {
      out.drop();
    }
  }

  /** Returns the first row that it has not written. */
  private int writePiece(Column[] columns, int from, int to) throws IOException {
    int room = Math.min(PIECE, file.roomInBlock());
    int next = from;
    int length = 0;
    RuntimeException failure = null;
    out.size = 0;
    try {
      for (; next < to && length < room; next++) {
        rows.writeFields(columns, next, out);
        length = out.size;
      }
    } catch (RuntimeException thrown) {
      failure = thrown;
    }
    file.append(out.bytes, length, next - from);
    if (failure == null) {
      return next;
    }
    write(view.at(columns, next));
    if (!(failure instanceof OddValue)) {
      // Its message could hold the user's data.
      Log.warnOnce(
          "avro encoder",
          "Spark has written a row on which the Avro encoder failed with "
              + failure.getClass().getName());
    }
    return next + 1;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    budget.close();
    file.close();
  }

  @Override
  public void abandon() throws IOException, InterruptedException {
    close();
  }
}
