package io.rowview.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.report.TaskReport;
import java.util.Arrays;
import java.util.UUID;

/** The tasks that have been counted, in about 16 bytes each: a fleet has millions. */
final class SeenTasks {
  private long[] digests = new long[1 << 10];
  private int size;

  /**
   * Returns false for a task that was added before. YARN's attempts at an application reuse ids.
   */
  boolean add(TaskReport task) {
    String identity = task.attempt() + task.time() + task.output().path();
    // The UUID's version sets a bit, so no digest is 0.
    if (!insert(
        digests, UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).getMostSignificantBits())) {
      return false;
    }
    if (++size > digests.length / 4 * 3) {
      long[] larger = new long[2 * digests.length];
      Arrays.stream(digests)
          .filter(digest -> digest != 0)
          .forEach(digest -> insert(larger, digest));
      digests = larger;
    }
    return true;
  }

  private static boolean insert(long[] table, long digest) {
    int slot = Long.hashCode(digest) & (table.length - 1);
    while (table[slot] != 0 && table[slot] != digest) {
      slot = (slot + 1) & (table.length - 1);
    }
    boolean isNew = table[slot] == 0;
    table[slot] = digest;
    return isNew;
  }
}
