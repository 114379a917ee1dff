package io.rowview.advice.hadoop;

import io.rowview.reflect.DynamicMembers;
import java.io.BufferedOutputStream;
import java.util.Arrays;
import java.util.Optional;

/**
 * parquet-java asks every file system for a buffer of 4 KiB, whatever Hadoop's settings say. Only
 * the local one heeds that, and so makes a system call for each 4 KiB.
 */
public final class LocalBuffer {
  /** What Spark asks for in its other formats. */
  private static final int SIZE = 64 << 10;

  private static final String LOCAL_FILE =
      "org.apache.hadoop.fs.RawLocalFileSystem$LocalFSFileOutputStream";

  /** The counter and the checksums, and the same again for the file itself. */
  private static final int MOST_LAYERS = 6;

  private LocalBuffer() {}

  /** Does nothing unless Hadoop's own streams lead from this one to a local file. */
  public static void enlarge(Object stream) {
    Object layer = stream;
    for (int depth = 0; depth < MOST_LAYERS && isHadoops(layer); depth++) {
      Optional<Object> next = beneath(layer);
      if (next.isEmpty()) {
        return;
      }
      if (layer instanceof BufferedOutputStream
          && next.get().getClass().getName().equals(LOCAL_FILE)
          && DynamicMembers.field(layer, "buf").orElse(null) instanceof byte[] buffer
          && buffer.length < SIZE) {
        DynamicMembers.setField(layer, "buf", Arrays.copyOf(buffer, SIZE));
      }
      layer = next.get();
    }
  }

  private static boolean isHadoops(Object layer) {
    return layer.getClass().getName().startsWith("org.apache.hadoop.fs.");
  }

  private static Optional<Object> beneath(Object layer) {
    return DynamicMembers.field(layer, "out").or(() -> DynamicMembers.field(layer, "datas"));
  }
}
