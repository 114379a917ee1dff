package io.rowview.advice;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Every text format of Spark's gets its stream here, above any compression. */
final class TextStreamAdvice {
  private TextStreamAdvice() {}

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's result.
  static void exit(
      @Advice.Origin Class<?> host,
      @Advice.Argument(1) Object path,
      @Advice.Return(readOnly = false, typing = DYNAMIC) Object stream)
      throws Throwable {
    stream = Gate.entry(host, "io.rowview.verify.TextStreams.opened").invoke(stream, path);
  }
}
