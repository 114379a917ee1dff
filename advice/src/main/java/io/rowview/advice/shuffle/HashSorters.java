package io.rowview.advice.shuffle;

import io.rowview.engine.host.Unchecked;
import io.rowview.plan.stage.PlanNodes;
import java.io.IOException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.execution.RecordBinaryComparator;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;

/**
 * Sorters as a round-robin has them, taken from sorters of rows: that factory is the same in every
 * Spark.
 */
final class HashSorters {

  private HashSorters() {}

  static UnsafeExternalSorter create(StructType schema) {
    try {
      return PlanNodes.recordsOf(
          UnsafeExternalRowSorter.createWithRecordComparator(
              schema,
              RecordBinaryComparator::new,
              PrefixComparators.LONG,
              null,
              SparkEnv.get().memoryManager().pageSizeBytes(),
              false));
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }
}
