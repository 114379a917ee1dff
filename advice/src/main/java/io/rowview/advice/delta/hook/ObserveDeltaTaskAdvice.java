package io.rowview.advice.delta.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** A task of an unknown Delta reports why it has gained less. */
public final class ObserveDeltaTaskAdvice {
  private ObserveDeltaTaskAdvice() {}

  @Advice.OnMethodEnter
  static void enter() {
    Gates.to(DeltaGate.class).taskBegun();
  }
}
