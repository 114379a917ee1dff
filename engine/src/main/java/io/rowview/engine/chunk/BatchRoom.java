package io.rowview.engine.chunk;

import io.rowview.engine.memory.Budget;

/**
 * Books the arrays of a decoder's batch, and of the one before it, which its consumer may still
 * hold.
 */
final class BatchRoom {
  private final Budget budget;
  private long held;
  private long inBatch;
  private long inLastBatch;

  BatchRoom(Budget budget) {
    this.budget = budget;
  }

  void beginBatch() {
    inLastBatch = inBatch;
    inBatch = 0;
  }

  /** Comes before the bytes are allocated. */
  void take(long bytes) {
    inBatch += bytes;
    if (inBatch + inLastBatch > held) {
      held = inBatch + inLastBatch;
      Undecodable.unless(budget.tryHold(held), "more bytes in a batch than the budget has");
    }
  }
}
