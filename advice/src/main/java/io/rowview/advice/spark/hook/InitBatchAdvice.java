package io.rowview.advice.spark.hook;

import io.rowview.gate.SparkGate;
import net.bytebuddy.asm.Advice;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;

/**
 * Spark's vectorized Parquet reader has made its batch, and has not yet been told whether to hand
 * that on.
 */
public final class InitBatchAdvice {
  private InitBatchAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This VectorizedParquetRecordReader reader) {
    if (SparkGate.get().scanWantsBatches()) {
      reader.enableReturningBatches();
    }
  }
}
