package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Without generated code, a write's scan and sort have begun before {@code executeTask}. */
public final class ComputeAdvice {
  private ComputeAdvice() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.This Object rdd) {
    Gates.to(InputGate.class).beforeCompute(rdd);
  }
}
