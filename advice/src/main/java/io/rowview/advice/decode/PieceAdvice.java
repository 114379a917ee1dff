package io.rowview.advice.decode;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Spark's reader of levels is about to decode the part of a page that falls into its batch. */
final class PieceAdvice {
  private PieceAdvice() {}

  @Advice.OnMethodEnter(skipOn = Boolean.class)
  static @Nullable Object enter(
      @Advice.This Object levelReader, @Advice.AllArguments Object[] arguments) {
    return Gates.to(DecodeGate.class).decodePiece(levelReader, arguments);
  }

  @Advice.OnMethodExit
  static void exit(@Advice.Enter @Nullable Object outcome) {
    if (outcome instanceof Runnable check) {
      check.run();
    }
  }
}
