package io.rowview.advice.delta.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;

/** Delta calls this once per write task, where Spark would call its own. */
public final class ExecuteDeltaTaskAdvice {
  private ExecuteDeltaTaskAdvice() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Delta's argument.
  static void enter(
      @Advice.Argument(0) Object description,
      @Advice.Argument(value = 6, readOnly = false, typing = Assigner.Typing.DYNAMIC) Object input,
      @Advice.Argument(7) Object concurrentWriters) {
    input = Gates.to(DeltaGate.class).takeInput(description, input, concurrentWriters);
  }
}
