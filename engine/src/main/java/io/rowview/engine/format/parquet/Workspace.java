package io.rowview.engine.format.parquet;

import io.rowview.engine.format.parquet.levels.Entries;
import io.rowview.engine.format.parquet.levels.PresentValues;
import io.rowview.engine.format.parquet.pieces.DecoyAllocator;
import io.rowview.engine.format.parquet.values.Scratch;
import io.rowview.engine.memory.Budget;

/** What encoding needs only during one call. The encoders of one thread may share it. */
final class Workspace {
  final Scratch scratch = new Scratch();
  final DecoyAllocator decoy = new DecoyAllocator();
  PresentValues selection = new PresentValues();
  Entries entries = new Entries();

  private final Budget budget;

  Workspace(Budget budget) {
    this.budget = budget.part();
  }

  void dropBuffersOverBudget() {
    if (!budget.mayKeep(selection.retainedBytes() + entries.retainedBytes())) {
      selection = new PresentValues();
      entries = new Entries();
    }
  }
}
