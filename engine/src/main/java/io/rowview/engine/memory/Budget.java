package io.rowview.engine.memory;

import org.jspecify.annotations.Nullable;

/**
 * A share of the heap that one task may keep in buffers of ours, beyond what stock's own writer
 * would hold. Each buffer has a part of its own. One that is refused makes do without: it is
 * dropped after use, or a slower way is taken. Threads may share a budget, but not a buffer's part.
 */
public final class Budget {
  private static final long MOST = 24L << 20;
  private static final long LEAST = 2L << 20;

  /** The budgets of all task slots together take no more than one such part of the heap. */
  private static final int HEAP_PARTS = 16;

  private final @Nullable Budget parent;
  private final Object lock;
  private final long limit;
  private long own;
  private long withParts;

  private Budget(@Nullable Budget parent, long limit) {
    this.parent = parent;
    this.lock = parent == null ? new Object() : parent.lock;
    this.limit = limit;
  }

  public static Budget of(long bytes) {
    return new Budget(null, bytes);
  }

  /** The budget of one of this many tasks that run at once. */
  public static Budget ofTask(int taskSlots) {
    long fair = Runtime.getRuntime().maxMemory() / HEAP_PARTS / taskSlots;
    return of(Math.max(LEAST, Math.min(MOST, fair)));
  }

  public long limit() {
    return limit;
  }

  public Budget part() {
    return new Budget(this, limit);
  }

  /** A part that can never take more than half, and so cannot starve the others. */
  public Budget half() {
    return new Budget(this, limit / 2);
  }

  /** Holds this many bytes in place of those held so far, or else changes nothing. */
  public boolean tryHold(long bytes) {
    long more = bytes - own;
    if (more == 0) {
      return true;
    }
    synchronized (lock) {
      for (Budget level = this; level != null && more > 0; level = level.parent) {
        if (more > level.limit - level.withParts) {
          return false;
        }
      }
      add(more);
      own = bytes;
      return true;
    }
  }

  /** For a buffer that is dropped if it cannot be kept: a refusal leaves nothing held. */
  public boolean mayKeep(long bytes) {
    return tryHold(bytes) || !tryHold(0);
  }

  /** Gives back all that is held here and in the parts, which must not be used again. */
  public void close() {
    synchronized (lock) {
      add(-withParts);
      own = 0;
    }
  }

  /** What is held here and in the parts. */
  public long held() {
    synchronized (lock) {
      return withParts;
    }
  }

  private void add(long bytes) {
    for (Budget level = this; level != null; level = level.parent) {
      level.withParts += bytes;
    }
  }
}
