package io.rowview.advice.spark.hook;

import io.rowview.gate.SparkGate;
import net.bytebuddy.asm.Advice;

/** Without generated code, a write's scan and sort have begun before {@code executeTask}. */
public final class ComputeAdvice {
  private ComputeAdvice() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.This Object rdd) {
    SparkGate.get().beforeCompute(rdd);
  }
}
