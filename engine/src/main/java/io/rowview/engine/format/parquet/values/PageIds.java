package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One page's dictionary ids. Those of a huge page lie in blocks, so that none is copied to grow.
 */
final class PageIds {
  private static final int BLOCK = 64 << 10;

  /** Takes the first {@code count} ids of an array. */
  interface Visitor {
    void visit(int[] ids, int count);
  }

  /** The block that is being filled, and how far. */
  int[] ids = {};

  int count;

  private final List<int[]> earlier = new ArrayList<>();
  private final Budget budget;

  PageIds(Budget budget) {
    this.budget = budget.part();
  }

  /** Makes room from {@link #count} on. */
  void reserve(int more) {
    if (count + more > BLOCK) {
      earlier.add(Arrays.copyOf(ids, count));
      count = 0;
    }
    ids = RawArrays.atLeast(ids, count + more);
  }

  void forEachBlock(Visitor visitor) {
    earlier.forEach(block -> visitor.visit(block, block.length));
    visitor.visit(ids, count);
  }

  void clear() {
    earlier.clear();
    count = 0;
    if (!budget.mayKeep((long) Integer.BYTES * ids.length)) {
      ids = new int[0];
    }
  }
}
