package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** A V2 write has a loop of its own, and has aborted its data writer by the time that it throws. */
public final class FirstErrorOfTaskAdvice {
  private FirstErrorOfTaskAdvice() {}

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
  static void exit(@Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
    if (thrown != null) {
      thrown = Gates.to(FileGate.class).firstErrorOfTask(thrown);
    }
  }
}
