package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** A V2 write has a loop of its own, and has aborted its data writer by the time that it throws. */
final class FirstErrorOfTaskAdvice {
  private FirstErrorOfTaskAdvice() {}

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
  static void exit(
      @Advice.Origin Class<?> host, @Advice.Thrown(readOnly = false) @Nullable Throwable thrown)
      throws Throwable {
    if (thrown != null) {
      thrown =
          (Throwable)
              Gate.entry(host, "io.rowview.route.WritePath.firstErrorOfTask").invoke(thrown);
    }
  }
}
