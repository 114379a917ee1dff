package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Spark's loop over a task's rows has failed, and encoders may still hold earlier rows. */
final class FirstErrorOfLoopAdvice {
  private FirstErrorOfLoopAdvice() {}

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
  static void exit(
      @Advice.Origin Class<?> host,
      @Advice.This Object dataWriter,
      @Advice.Thrown(readOnly = false) @Nullable Throwable thrown)
      throws Throwable {
    if (thrown != null) {
      thrown =
          (Throwable)
              Gate.entry(host, "io.rowview.route.WritePath.firstErrorOfLoop")
                  .invoke(dataWriter, thrown);
    }
  }
}
