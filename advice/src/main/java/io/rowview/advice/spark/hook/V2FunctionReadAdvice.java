package io.rowview.advice.spark.hook;

import io.rowview.gate.SparkGate;
import net.bytebuddy.asm.Advice;

/** A V2 write has no RDD of its own, so it is noticed as its task's function is deserialized. */
public final class V2FunctionReadAdvice {
  private V2FunctionReadAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.Return Object function) {
    SparkGate.get().v2FunctionRead(function);
  }
}
