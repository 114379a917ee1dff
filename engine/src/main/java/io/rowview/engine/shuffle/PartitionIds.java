package io.rowview.engine.shuffle;

import java.util.Arrays;

/** Finds the partitions of a block's rows, where that needs none of Spark's code. */
public interface PartitionIds {
  /** In place of a partition: Spark's own function must be asked. */
  int ASK_SPARK = -1;

  PartitionIds NONE = (rows, ids) -> Arrays.fill(ids, 0, rows.count(), ASK_SPARK);
  PartitionIds SINGLE = (rows, ids) -> Arrays.fill(ids, 0, rows.count(), 0);

  void fill(RowBlock rows, int[] ids);

  /** Is told what Spark has answered. */
  default void learn(RowBlock rows, int index, int partition) {}
}
