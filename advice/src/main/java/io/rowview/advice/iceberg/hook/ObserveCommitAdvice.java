package io.rowview.advice.iceberg.hook;

import io.rowview.gate.IcebergGate;
import net.bytebuddy.asm.Advice;

/** A task's message to the driver lists its files, with their rows and sizes. */
public final class ObserveCommitAdvice {
  private ObserveCommitAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This Object message) {
    IcebergGate.get().taskCommitted(message);
  }
}
