package io.rowview.advice.spark.hook;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Spark calls this once per V2 write task, and its result has the number of rows. */
public final class V2TaskAdvice {
  private V2TaskAdvice() {}

  @Advice.OnMethodEnter
  static Object enter(
      @Advice.This Object writingTask,
      @Advice.Argument(0) Object factory,
      @Advice.Argument(value = 2, readOnly = false, typing = DYNAMIC) Object input) {
    input = Gates.to(InputGate.class).takeV2Input(writingTask, factory, input);
    return input;
  }

  @Advice.OnMethodExit
  @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's result.
  static void exit(
      @Advice.Enter Object input,
      @Advice.Return(readOnly = false, typing = DYNAMIC) Object result) {
    result = Gates.to(InputGate.class).v2Result(input, result);
  }
}
