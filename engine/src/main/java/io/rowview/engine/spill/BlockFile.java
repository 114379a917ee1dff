package io.rowview.engine.spill;

import io.rowview.engine.column.RawArrays;
import io.rowview.runtime.Log;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.BitSet;
import java.util.Optional;

/**
 * A log of bytes on disk, which takes only as much room as has not been released.
 *
 * <p>Positions in the log only ever grow. The log is cut into blocks, and each full block is
 * written to the first free slot of the file. A slot is free again once all bytes of its block are
 * released. The cipher counts by position in the log, so a reused slot never reuses a counter.
 */
final class BlockFile {
  static final int BLOCK = 64 << 10;

  private final File path;
  private final Optional<SpillCipher> cipher;

  /** Not a channel, which one interrupted reader would close for all. */
  private final RandomAccessFile file;

  private final BitSet takenSlots = new BitSet();

  /** No slot before this one is free. */
  private int firstFree;

  /** The last block, until it is full. */
  private final byte[] pending = new byte[BLOCK];

  private int pendingLength;
  private int fullBlocks;

  /** For each block, its slot and the number of its bytes that have not been released. */
  private int[] slots = new int[1];

  private int[] liveBytes = new int[1];

  BlockFile(File path, Optional<SpillCipher> cipher) throws IOException {
    this.path = path;
    this.cipher = cipher;
    this.file = new RandomAccessFile(path, "rw");
  }

  boolean isEncrypted() {
    return cipher.isPresent();
  }

  synchronized long length() {
    return (long) fullBlocks * BLOCK + pendingLength;
  }

  synchronized void append(byte[] bytes, int from, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, BLOCK - pendingLength);
      System.arraycopy(bytes, from + done, pending, pendingLength, part);
      pendingLength += part;
      liveBytes[fullBlocks] += part;
      done += part;
      if (pendingLength == BLOCK) {
        writePending();
      }
    }
  }

  synchronized void read(long position, byte[] bytes, int from, int count) throws IOException {
    for (int done = 0; done < count; ) {
      long at = position + done;
      int block = (int) (at / BLOCK);
      int within = (int) (at % BLOCK);
      int part = Math.min(count - done, BLOCK - within);
      int target = from + done;
      if (block == fullBlocks) {
        System.arraycopy(pending, within, bytes, target, part);
      } else {
        file.seek((long) slots[block] * BLOCK + within);
        file.readFully(bytes, target, part);
        cipher.ifPresent(key -> key.apply(at, bytes, target, part));
      }
      done += part;
    }
  }

  /** These bytes will not be read or released again. */
  synchronized void release(long position, long count) {
    for (long at = position, end = position + count; at < end; ) {
      int block = (int) (at / BLOCK);
      int part = (int) Math.min(end - at, BLOCK - at % BLOCK);
      liveBytes[block] -= part;
      if (liveBytes[block] == 0 && block < fullBlocks) {
        takenSlots.clear(slots[block]);
        firstFree = Math.min(firstFree, slots[block]);
      }
      at += part;
    }
  }

  synchronized void delete() {
    try {
      file.close();
      Files.deleteIfExists(path.toPath());
    } catch (IOException failure) {
      Log.warnOnce("spill file", "cannot delete " + path + ": " + failure);
    }
  }

  private void writePending() throws IOException {
    // A failed write may be tried again, so the pending bytes stay as they are.
    byte[] bytes = cipher.isPresent() ? pending.clone() : pending;
    cipher.ifPresent(key -> key.apply((long) fullBlocks * BLOCK, bytes, 0, BLOCK));
    int slot = takenSlots.nextClearBit(firstFree);
    file.seek((long) slot * BLOCK);
    file.write(bytes);
    takenSlots.set(slot);
    firstFree = slot + 1;
    slots[fullBlocks++] = slot;
    slots = RawArrays.atLeast(slots, fullBlocks + 1);
    liveBytes = RawArrays.atLeast(liveBytes, fullBlocks + 1);
    pendingLength = 0;
  }
}
