package io.rowview.engine.verify;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import io.rowview.engine.view.ValueHash;
import org.apache.spark.sql.catalyst.InternalRow;

/** The rows of one file, as hashes: one for each column, and a last one for whole rows. */
final class FileDigest implements RowSink {
  final String path;
  final long[] inOrder;
  final long[] inAnyOrder;
  long rows;

  /** The hash of the file's partition values. */
  long folder;

  private final Shape data;
  private final RowView view = new RowView();

  FileDigest(String path, Shape data) {
    this.path = path;
    this.data = data;
    this.inOrder = new long[data.children().size() + 1];
    this.inAnyOrder = new long[inOrder.length];
  }

  @Override
  public void write(InternalRow row) {
    long whole = 0;
    for (int i = 0; i < inOrder.length - 1; i++) {
      long hash = ValueHash.of(data.child(i), row, i);
      add(i, hash);
      whole = ValueHash.mix(whole, hash);
    }
    add(inOrder.length - 1, whole);
    rows++;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int row = from; row < to; row++) {
      write(view.at(columns, row));
    }
  }

  private void add(int column, long hash) {
    inOrder[column] = ValueHash.mix(inOrder[column], hash);
    inAnyOrder[column] += ValueHash.mix(0, hash);
  }
}
