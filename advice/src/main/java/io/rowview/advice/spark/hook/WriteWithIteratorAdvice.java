package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Spark's row-at-a-time write loop, which is skipped if the write path has done its work. */
public final class WriteWithIteratorAdvice {
  private WriteWithIteratorAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  static boolean enter(@Advice.This Object dataWriter, @Advice.Argument(0) Object input) {
    return Gates.to(InputGate.class).writeAll(dataWriter, input);
  }
}
