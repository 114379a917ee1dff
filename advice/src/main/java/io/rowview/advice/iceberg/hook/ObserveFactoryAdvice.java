package io.rowview.advice.iceberg.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Every write task of Iceberg begins by asking a factory for its data writer. */
public final class ObserveFactoryAdvice {
  private ObserveFactoryAdvice() {}

  @Advice.OnMethodEnter
  static void enter(@Advice.This Object factory) {
    Gates.to(IcebergGate.class).taskBegun(factory);
  }
}
