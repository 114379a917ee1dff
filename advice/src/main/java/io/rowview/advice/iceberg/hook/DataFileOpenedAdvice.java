package io.rowview.advice.iceberg.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/**
 * Iceberg has made the writer of a data file with every setting applied, and has written no row
 * yet.
 */
public final class DataFileOpenedAdvice {
  private DataFileOpenedAdvice() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.This Object rollingWriter,
      @Advice.Argument(0) Object file,
      @Advice.Return Object fileWriter) {
    Gates.to(IcebergGate.class).fileOpened(rollingWriter, file, fileWriter);
  }
}
