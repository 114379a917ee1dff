package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Without generated code, a write's sort has consumed its input before {@code executeTask}. */
final class ComputeAdvice {
  private ComputeAdvice() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.Origin Class<?> host, @Advice.This Object rdd) throws Throwable {
    Gate.entry(host, "io.rowview.route.WritePath.beforeCompute").invoke(rdd);
  }
}
