package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Delta and V2 writes never call {@code executeTask}, but they make a data writer. */
final class ObserveWriterAdvice {
  private ObserveWriterAdvice() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Origin Class<?> host,
      @Advice.This Object dataWriter,
      @Advice.Argument(0) Object description,
      @Advice.Argument(2) Object committer)
      throws Throwable {
    Gate.entry(host, "io.rowview.task.WriteObserver.writerMade")
        .invoke(dataWriter, description, committer);
  }
}
