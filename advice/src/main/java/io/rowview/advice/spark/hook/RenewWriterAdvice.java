package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/**
 * A data writer for partitions or buckets has opened a file, and has not yet kept its writer
 * anywhere else.
 */
public final class RenewWriterAdvice {
  private RenewWriterAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This FileFormatDataWriter dataWriter) {
    dataWriter.currentWriter_$eq(
        (OutputWriter)
            Gates.to(FileGate.class).partitionFileOpened(dataWriter, dataWriter.currentWriter()));
  }
}
