package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** Spark has opened a file with every setting applied, and has written no row yet. */
public final class FileOpenedAdvice {
  private FileOpenedAdvice() {}

  @Advice.OnMethodExit
  static void exit(@Advice.This Object writer, @Advice.AllArguments Object[] arguments) {
    Gates.to(FileGate.class).fileOpened(writer, arguments);
  }
}
