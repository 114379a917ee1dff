package io.rowview.engine.shuffle;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.collection.unsafe.sort.UnsafeExternalSorter;

/**
 * How one map task deals its rows out.
 *
 * @param stockIds makes Spark's own function from a row to its partition. Such a function may count
 *     the rows, and then {@code ids} leaves all of them to it.
 * @param sorters present if Spark first sorts the rows by their hash and then by their bytes. It
 *     makes empty sorters for that order.
 */
public record Exchange(
    StructType schema,
    int partitions,
    PartitionIds ids,
    Supplier<ToIntFunction<InternalRow>> stockIds,
    Optional<Supplier<UnsafeExternalSorter>> sorters) {
  public Optional<PrefixSorter> newSorter() {
    return sorters.map(sorter -> new PrefixSorter(sorter.get(), schema.length()));
  }
}
