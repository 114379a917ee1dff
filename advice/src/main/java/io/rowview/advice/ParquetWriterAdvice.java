package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Spark has opened a Parquet file with every setting applied, and has written no row yet. */
final class ParquetWriterAdvice {
  private ParquetWriterAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.Origin Class<?> host, @Advice.This Object writer) throws Throwable {
    Gate.entry(host, "io.rowview.parquet.ParquetPatch.opened").invoke(writer);
  }
}
