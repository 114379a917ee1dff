package io.rowview.engine.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.verify.ShuffleVerification;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.collection.Iterator;

class RowStreamTest {
  private static final StockRows STOCK = new StockRows(0);

  /** The block may be cut anywhere or hold a bad size, and its stream may end with an error. */
  @Property(tries = 500, seed = "1", shrinking = ShrinkingMode.OFF)
  void givesSparksRowsAndThenItsError(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    byte[] whole = block(data);
    byte[] bytes =
        data.random().nextBoolean()
            ? whole
            : Arrays.copyOf(whole, data.random().nextInt(whole.length + 1));
    IOException error = data.oneOf(null, null, new EOFException(), new IOException("damaged"));
    int piece = data.oneOf(1, 7, 32 << 10, Integer.MAX_VALUE);

    try (InTask task = new InTask(InTask.VERIFIED)) {
      RowStream.Watcher check = ShuffleVerification.of(InTask.task()).watcherOfBlock(STOCK);
      assertThat(
              read(
                  new Pieces(bytes, piece, error),
                  in -> new RowStream(in, STOCK, rows -> {}, check)))
          .isEqualTo(read(new Pieces(bytes, piece, error), STOCK::of));
    }
  }

  @Test
  void verifyFindsARowThatSparkReadsOtherwise() {
    byte[] bytes = ByteBuffer.allocate(12).putInt(8).putLong(5).array();
    UnsafeRow other = new UnsafeRow(0);
    other.pointTo(new byte[8], 8);

    try (InTask task = new InTask(InTask.VERIFIED)) {
      RowStream.Watcher check = ShuffleVerification.of(InTask.task()).watcherOfBlock(STOCK);
      check.saw(bytes, 0, bytes.length);
      assertThatThrownBy(() -> check.gave(other, false)).hasMessageContaining("rowview verify:");
    }
  }

  private static byte[] block(RandomData data) {
    Random random = data.random();
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    int mostWords = data.oneOf(1, 30, 600, 20_000);
    for (int left = data.oneOf(0, 1, 3, 20); left > 0; left--) {
      byte[] row = new byte[Long.BYTES * random.nextInt(mostWords)];
      random.nextBytes(row);
      block.writeBytes(ByteBuffer.allocate(4).putInt(row.length).array());
      block.writeBytes(row);
    }
    if (random.nextInt(4) == 0) {
      block.writeBytes(ByteBuffer.allocate(12).putInt(data.oneOf(-1, -8, 1 << 20)).array());
    }
    return block.toByteArray();
  }

  /** Each row as it is after the next has been asked for, and whether the stream is closed then. */
  private static List<Object> read(
      Pieces in, Function<InputStream, Iterator<Tuple2<Object, Object>>> reader) {
    List<Object> seen = new ArrayList<>();
    try {
      Iterator<Tuple2<Object, Object>> rows = reader.apply(in);
      while (rows.hasNext()) {
        UnsafeRow row = (UnsafeRow) rows.next()._2();
        seen.addAll(List.of(rows.hasNext(), row.copy(), in.closed));
      }
    } catch (Exception failure) {
      seen.add(failure.getClass());
    }
    return seen;
  }

  private static final class Pieces extends InputStream {
    private final ByteArrayInputStream bytes;
    private final int piece;
    private final IOException error;
    boolean closed;

    Pieces(byte[] bytes, int piece, IOException error) {
      this.bytes = new ByteArrayInputStream(bytes);
      this.piece = piece;
      this.error = error;
    }

    @Override
    public int read() {
      throw new UnsupportedOperationException();
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      if (bytes.available() == 0 && error != null) {
        throw error;
      }
      return bytes.read(target, from, Math.min(piece, length));
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
