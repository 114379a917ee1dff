package io.rowview.advice.spark.hook;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Spark calls this once per write task, before it has read a row. */
public final class ExecuteTaskAdvice {
  private ExecuteTaskAdvice() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's argument.
  static void enter(
      @Advice.Argument(0) Object description,
      @Advice.Argument(value = 6, readOnly = false, typing = DYNAMIC) Object input,
      @Advice.Argument(7) Object concurrentWriters) {
    input = Gates.to(InputGate.class).takeInput(description, input, concurrentWriters);
  }
}
