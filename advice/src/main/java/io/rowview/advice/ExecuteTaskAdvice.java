package io.rowview.advice;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.gate.Gate;
import net.bytebuddy.asm.Advice;

/** Spark calls this once per write task, before it has read a row. */
final class ExecuteTaskAdvice {
  private ExecuteTaskAdvice() {}

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's argument.
  static void enter(
      @Advice.Origin Class<?> host,
      @Advice.Argument(0) Object description,
      @Advice.Argument(value = 6, readOnly = false, typing = DYNAMIC) Object input,
      @Advice.Argument(7) Object concurrentWriters)
      throws Throwable {
    input =
        Gate.entry(host, "io.rowview.route.WritePath.takeInput")
            .invoke(description, input, concurrentWriters);
  }
}
