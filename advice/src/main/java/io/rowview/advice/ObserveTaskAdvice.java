package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** A task may fail before it has a data writer, and must report all the same. */
final class ObserveTaskAdvice {
  private ObserveTaskAdvice() {}

  @Advice.OnMethodEnter
  static void enter(
      @Advice.Origin Class<?> host,
      @Advice.Argument(0) Object description,
      @Advice.Argument(5) Object committer)
      throws Throwable {
    Gate.entry(host, "io.rowview.task.WriteObserver.taskBegun").invoke(description, committer);
  }
}
