package io.rowview.engine.verify;

import io.rowview.engine.shuffle.RowStream;
import io.rowview.engine.shuffle.StockRows;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;

/** Checks each row of a fetched block against what Spark's deserializer makes of the same bytes. */
final class FetchedBlockCheck extends InputStream implements RowStream.Watcher {
  private final StockRows stock;

  /** What rowview has read, and Spark has not. Spark needs no more for a row than rowview did. */
  private final Queue<ByteArrayInputStream> pieces = new ArrayDeque<>();

  private @Nullable Iterator<Tuple2<Object, Object>> expected;

  FetchedBlockCheck(StockRows stock) {
    this.stock = stock;
  }

  @Override
  public void saw(byte[] bytes, int from, int length) {
    pieces.add(new ByteArrayInputStream(Arrays.copyOfRange(bytes, from, from + length)));
  }

  @Override
  public void gave(UnsafeRow row, boolean more) {
    if (expected == null) {
      expected = stock.of(this);
    }
    if (!expected.hasNext() || !row.equals(expected.next()._2()) || more != expected.hasNext()) {
      throw Mismatch.ofInput("a block of the shuffle has other rows");
    }
  }

  @Override
  public int read() {
    return firstPiece().read();
  }

  @Override
  public int read(byte[] bytes, int from, int length) {
    return firstPiece().read(bytes, from, length);
  }

  private ByteArrayInputStream firstPiece() {
    while (pieces.size() > 1 && pieces.element().available() == 0) {
      pieces.remove();
    }
    return pieces.element();
  }
}
