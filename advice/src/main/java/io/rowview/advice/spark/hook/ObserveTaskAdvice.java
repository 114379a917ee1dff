package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** A task may fail before it has a data writer, and must report all the same. */
public final class ObserveTaskAdvice {
  private ObserveTaskAdvice() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.Argument(0) Object description, @Advice.Argument(5) Object committer) {
    Gates.to(ReportGate.class).taskBegun(description, committer);
  }
}
