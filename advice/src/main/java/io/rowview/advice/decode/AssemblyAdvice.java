package io.rowview.advice.decode;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Spark's reader is about to assemble a struct, list or map, whose children are complete. */
final class AssemblyAdvice {
  private AssemblyAdvice() {}

  @Advice.OnMethodEnter(skipOn = Boolean.class)
  static @Nullable Object enter(
      @Advice.FieldValue("column") Object column,
      @Advice.FieldValue("vector") Object vector,
      @Advice.FieldValue("repetitionLevels") @Nullable Object repetitions,
      @Advice.FieldValue("definitionLevels") @Nullable Object definitions) {
    return Gates.to(DecodeGate.class).assemble(column, vector, repetitions, definitions);
  }

  @Advice.OnMethodExit
  static void exit(@Advice.Enter @Nullable Object outcome) {
    if (outcome instanceof Runnable check) {
      check.run();
    }
  }
}
