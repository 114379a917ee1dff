package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Spark's row-at-a-time write loop, which is skipped if the write path has done its work. */
final class WriteWithIteratorAdvice {
  private WriteWithIteratorAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(
      @Advice.Origin Class<?> host,
      @Advice.This Object dataWriter,
      @Advice.Argument(0) Object input)
      throws Throwable {
    return (boolean)
        Gate.entry(host, "io.rowview.route.WritePath.writeAll").invoke(dataWriter, input);
  }
}
