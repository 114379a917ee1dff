package io.rowview.advice.iceberg.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** The factory has made the writer that Spark's loop will call. */
public final class DataWriterMadeAdvice {
  private DataWriterMadeAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This Object factory, @Advice.Return Object dataWriter) {
    Gates.to(IcebergGate.class).dataWriterMade(factory, dataWriter);
  }
}
