package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Group;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.WriteJob;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Tells the router where the partition values or the bucket change, by their bytes as Spark does.
 */
public final class KeyChanges implements RowSink {
  private final Router router;
  private final List<Expression> keys;
  private final RowView view = new RowView();

  /** Made for the first row, since groups need none. */
  private @Nullable UnsafeProjection keyOf;

  private @Nullable UnsafeRow key;

  private KeyChanges(Router router, List<Expression> keys) {
    this.router = router;
    this.keys = keys;
  }

  public static RowSink before(Router router, WriteJob job) {
    List<Expression> keys =
        job.fileKeys().stream().map(key -> Expressions.bind(key, job.columns())).toList();
    return keys.isEmpty() ? router : new KeyChanges(router, keys);
  }

  @Override
  public void writeGroup(Group group) {
    router.writeGroup(group);
  }

  @Override
  public void write(InternalRow row) {
    if (changes(row)) {
      router.nextKey();
    }
    router.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    int start = from;
    for (int row = from; row < to; row++) {
      if (changes(view.at(columns, row))) {
        router.write(columns, start, row);
        router.nextKey();
        start = row;
      }
    }
    router.write(columns, start, to);
  }

  private boolean changes(InternalRow row) {
    if (keyOf == null) {
      keyOf = Expressions.projection(keys);
    }
    UnsafeRow next = keyOf.apply(row);
    if (next.equals(key)) {
      return false;
    }
    key = next.copy();
    return true;
  }
}
