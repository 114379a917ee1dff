package io.rowview.engine.shuffle;

import static io.rowview.engine.shuffle.RowBlock.HEADER;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.host.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import scala.Tuple2;
import scala.collection.AbstractIterator;

/**
 * The rows of one fetched block, which stay in the buffer that they were decompressed into. As
 * Spark's deserializer does, it reads the next row's size with each row, and closes the stream at
 * the last. Damage is for the stream to report: it knows which map output to have computed again.
 */
public final class RowStream extends AbstractIterator<Tuple2<Object, Object>> {
  /** Is shown what a stream reads and gives. */
  public interface Watcher {
    Watcher NONE = new Watcher() {};

    default void saw(byte[] bytes, int from, int length) {}

    default void gave(UnsafeRow row, boolean more) {}
  }

  private static final int END = -1;
  private static final int FIRST_BUFFER = 4 << 10;
  private static final int USUAL_BUFFER = 64 << 10;
  private static final int LARGEST_ROW = Integer.MAX_VALUE - 2 * Long.BYTES;

  private final InputStream in;
  private final StockRows stock;
  private final LongConsumer counter;
  private final Watcher watcher;
  private final UnsafeRow row;
  private final Tuple2<Object, Object> pair;
  private byte[] buffer = {};
  private int position;
  private int limit;
  private int size;

  /** The counter is that of the records which the stream's reader has read. */
  public RowStream(InputStream in, StockRows stock, LongConsumer counter, Watcher watcher) {
    this.counter = counter;
    this.in = in;
    this.stock = stock;
    this.watcher = watcher;
    this.row = new UnsafeRow(stock.fields());
    this.pair = new Tuple2<>(0, row);
    // The first size is read as if it followed a row of no bytes.
    nextRow();
  }

  @Override
  public boolean hasNext() {
    return size != END;
  }

  @Override
  public Tuple2<Object, Object> next() {
    nextRow();
    watcher.gave(row, hasNext());
    return pair;
  }

  /** For a row that passes by the iterators which would count it. It holds until the next. */
  UnsafeRow take() {
    next();
    counter.accept(1);
    return row;
  }

  boolean hasGiven(Object someRow) {
    return someRow == row;
  }

  private void nextRow() {
    int length = size;
    try {
      boolean more = (length >= 0 && length <= limit - position - HEADER) || readRow(length);
      row.pointTo(buffer, (long) Platform.BYTE_ARRAY_OFFSET + position, length);
      position += length;
      size = more ? Integer.reverseBytes(RawArrays.getInt(buffer, position)) : END;
      position += HEADER;
      if (size == END) {
        in.close();
      }
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  /** Returns whether the size of another follows. */
  private boolean readRow(int length) throws IOException {
    if (length < 0 || length > LARGEST_ROW || !fill(length)) {
      throw errorOfSpark(length);
    }
    try {
      return fill(length + HEADER);
    } catch (EOFException end) {
      // Spark takes this for the end, even where the codec has thrown it.
      return false;
    }
  }

  private boolean fill(int wanted) throws IOException {
    if (limit - position >= wanted) {
      return true;
    }
    // Most blocks of a large shuffle are small, so the buffer grows with its stream.
    int usual = Math.max(FIRST_BUFFER, 2 * Math.min(USUAL_BUFFER / 2, buffer.length));
    // Room for the next size too spares a large row a second buffer.
    byte[] target =
        Math.max(usual, wanted) > buffer.length
            ? new byte[Math.max(usual, wanted + HEADER)]
            : buffer;
    System.arraycopy(buffer, position, target, 0, limit - position);
    buffer = target;
    limit -= position;
    position = 0;
    while (limit < wanted) {
      int read = in.read(buffer, limit, buffer.length - limit);
      if (read < 0) {
        return false;
      }
      watcher.saw(buffer, limit, read);
      limit += read;
    }
    return true;
  }

  /** Spark's deserializer is given the size of a row that cannot be read, and nothing more. */
  private IllegalStateException errorOfSpark(int length) {
    buffer = new byte[0];
    stock.of(new ByteArrayInputStream(ByteBuffer.allocate(HEADER).putInt(length).array())).next();
    return new IllegalStateException("Spark has read a row of " + length + " bytes from none");
  }
}
