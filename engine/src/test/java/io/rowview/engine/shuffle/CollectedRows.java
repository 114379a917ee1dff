package io.rowview.engine.shuffle;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Keeps copies of the rows. Unsafe rows are equal if their bytes are. */
final class CollectedRows implements BlockSink {
  final List<InternalRow> rows = new ArrayList<>();
  int large;

  @Override
  public void write(RowBlock block) {
    for (int i = 0; i < block.count(); i++) {
      rows.add(block.row(i).copy());
    }
  }

  @Override
  public void write(UnsafeRow row) {
    rows.add(row.copy());
    large++;
  }
}
