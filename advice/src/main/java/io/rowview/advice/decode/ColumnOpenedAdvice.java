package io.rowview.advice.decode;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Spark has made the reader of one column chunk, which has read no page but the dictionary. */
final class ColumnOpenedAdvice {
  private ColumnOpenedAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.FieldValue("pageReader") Object pages) {
    Gates.to(DecodeGate.class).columnOpened(pages);
  }
}
