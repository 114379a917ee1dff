package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Delta and V2 writes never call {@code executeTask}, but they make a data writer. */
public final class ObserveWriterAdvice {
  private ObserveWriterAdvice() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.This Object dataWriter,
      @Advice.Argument(0) Object description,
      @Advice.Argument(2) Object committer) {
    Gates.to(ReportGate.class).dataWriterMade(dataWriter, description, committer);
  }
}
