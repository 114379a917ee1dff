package io.rowview.advice.decode;

import io.rowview.engine.decode.PageBytes;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The stream of one of Spark's value readers, and a place in it that moves on its own. */
@Serves(Patch.SCAN)
record PageStream(ByteBuffer buffer, PageBytes bytes) {
  private static final HostField BUFFER =
      HostField.of("org.apache.parquet.bytes.SingleBufferInputStream", "buffer");
  private static final Class<?> SINGLE_BUFFER = BUFFER.owner();

  /** Nothing unless the stream lies in one array. */
  static @Nullable PageStream of(@Nullable Object stream) {
    if (stream == null
        || stream.getClass() != SINGLE_BUFFER
        || !(BUFFER.get(stream) instanceof ByteBuffer buffer && buffer.hasArray())) {
      return null;
    }
    int start = buffer.arrayOffset() + buffer.position();
    return new PageStream(buffer, new PageBytes(buffer.array(), start, buffer.remaining()));
  }

  static PageStream empty() {
    return new PageStream(ByteBuffer.allocate(0), new PageBytes(new byte[0], 0, 0));
  }

  void commit() {
    buffer.position(buffer.limit() - bytes.left());
  }

  boolean matchesSpark() {
    return buffer.remaining() == bytes.left();
  }
}
