package io.rowview.advice.spark.v4_1;

import io.rowview.advice.spark.v4_0.Spark40;
import java.util.Objects;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;

/** Spark 4.1.0 and 4.1.1, whose sorts keep their sorter in a thread-local. */
public final class Spark41 extends Spark40 {
  @Override
  public UnsafeExternalRowSorter sorterOf(SortExec sort) {
    return (UnsafeExternalRowSorter)
        Objects.requireNonNull(((ThreadLocal<?>) ROW_SORTER.get(sort)).get());
  }
}
