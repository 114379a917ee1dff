package io.rowview.advice;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Spark has opened an ORC file with every setting applied, and has written no row yet. */
final class OrcWriterAdvice {
  private OrcWriterAdvice() {}

  @Advice.OnMethodExit
  static void exit(
      @Advice.Origin Class<?> host,
      @Advice.This Object writer,
      @Advice.Argument(1) Object dataSchema)
      throws Throwable {
    Gate.entry(host, "io.rowview.orc.OrcPatch.opened").invoke(writer, dataSchema);
  }
}
