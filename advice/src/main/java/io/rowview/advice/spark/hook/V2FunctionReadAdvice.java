package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** A V2 write has no RDD of its own, so it is noticed as its task's function is deserialized. */
public final class V2FunctionReadAdvice {
  private V2FunctionReadAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.Return Object function) {
    Gates.to(InputGate.class).v2FunctionRead(function);
  }
}
