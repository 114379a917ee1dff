package io.rowview.advice.iceberg.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** A task's message to the driver lists its files, with their rows and sizes. */
public final class ObserveCommitAdvice {
  private ObserveCommitAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This Object message) {
    Gates.to(IcebergGate.class).taskCommitted(message);
  }
}
