package io.rowview.advice.text;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Every text format of Spark's gets its stream here, above any compression. */
final class TextStreamAdvice {
  private TextStreamAdvice() {}

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's result.
  static void exit(
      @Advice.Argument(1) Object path,
      @Advice.Return(readOnly = false, typing = DYNAMIC) Object stream) {
    stream = Gates.to(TextGate.class).textStreamOpened(stream, path);
  }
}
