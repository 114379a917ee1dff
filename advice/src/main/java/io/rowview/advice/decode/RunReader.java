package io.rowview.advice.decode;

import io.rowview.engine.decode.Buffer;
import io.rowview.engine.decode.Runs;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedRleValuesReader;
import org.jspecify.annotations.Nullable;

/** One of Spark's readers of levels or ids, and a copy of its place that moves on its own. */
@Serves(Patch.SCAN)
record RunReader(Object reader, PageStream stream, Runs runs) {
  private static final Class<?> READER = VectorizedRleValuesReader.class;
  private static final HostField STREAM = HostField.of(READER, "in");
  private static final HostField WIDTH = HostField.of(READER, "bitWidth");
  private static final HostField MODE = HostField.of(READER, "mode");
  private static final HostField LEFT = HostField.of(READER, "currentCount");
  private static final HostField REPEATED = HostField.of(READER, "currentValue");
  private static final HostField UNPACKED = HostField.of(READER, "currentBuffer");
  private static final HostField NEXT = HostField.of(READER, "currentBufferIdx");
  private static final HostField REPEATED_MODE = HostField.of(READER.getName() + "$MODE", "RLE");
  private static final HostField PACKED_MODE = HostField.of(READER.getName() + "$MODE", "PACKED");

  static @Nullable RunReader of(Object reader, int leftInPage, Buffer buffer) {
    int width = WIDTH.getInt(reader);
    // Levels without bits have no bytes, and their reader's stream is that of the page's values.
    PageStream stream = width == 0 ? PageStream.empty() : PageStream.of(STREAM.getOrNull(reader));
    if (stream == null) {
      return null;
    }
    int[] unpacked = (int[]) UNPACKED.get(reader);
    Runs runs = new Runs(stream.bytes(), width, unpacked, leftInPage, buffer);
    runs.left = LEFT.getInt(reader);
    runs.packed = MODE.getOrNull(reader) == PACKED_MODE.get(READER);
    runs.repeated = REPEATED.getInt(reader);
    runs.next = NEXT.getInt(reader);
    return new RunReader(reader, stream, runs);
  }

  /** Moves Spark's reader to the copy's place. */
  void commit() {
    stream.commit();
    MODE.set(reader, (runs.packed ? PACKED_MODE : REPEATED_MODE).get(READER));
    LEFT.setInt(reader, runs.left);
    REPEATED.setInt(reader, runs.repeated);
    if (runs.packed) {
      int[] own = (int[]) UNPACKED.get(reader);
      if (own.length < runs.next + runs.left) {
        own = new int[runs.next + runs.left];
        UNPACKED.set(reader, own);
      }
      if (own != runs.unpacked) {
        System.arraycopy(runs.unpacked, runs.next, own, runs.next, runs.left);
      }
      NEXT.setInt(reader, runs.next);
    }
  }

  /** Whether Spark's reader has come to the copy's place by itself. */
  boolean matchesSpark() {
    RunReader now = of(reader, Integer.MAX_VALUE, new Buffer());
    return now != null && runs.isAt(now.runs);
  }
}
