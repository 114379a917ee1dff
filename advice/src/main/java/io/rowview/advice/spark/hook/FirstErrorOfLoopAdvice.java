package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Spark's loop over a task's rows has failed, and encoders may still hold earlier rows. */
public final class FirstErrorOfLoopAdvice {
  private FirstErrorOfLoopAdvice() {}

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
  static void exit(
      @Advice.This Object dataWriter, @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
    if (thrown != null) {
      thrown = Gates.to(FileGate.class).firstErrorOfLoop(dataWriter, thrown);
    }
  }
}
