package io.rowview.advice.delta.hook;

import io.rowview.gate.DeltaGate;
import net.bytebuddy.asm.Advice;

/** A task of an unknown Delta reports why it has gained less. */
public final class ObserveDeltaTaskAdvice {
  private ObserveDeltaTaskAdvice() {}

  @Advice.OnMethodEnter
  static void enter() {
    DeltaGate.get().taskBegun();
  }
}
