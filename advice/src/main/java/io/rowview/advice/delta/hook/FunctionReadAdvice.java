package io.rowview.advice.delta.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/**
 * Spark deserializes a task's function, with all that it has captured, before it computes the
 * task's RDD.
 */
public final class FunctionReadAdvice {
  private FunctionReadAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.Return Object function) {
    Gates.to(DeltaGate.class).functionRead(function);
  }
}
