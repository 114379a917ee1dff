package io.rowview.advice.spark.hook;

import java.util.function.Consumer;
import net.bytebuddy.asm.Advice;

/** The sorter is final, so the one that feeds a writer is marked by its prefix computer. */
public final class InsertRowAdvice {
  private InsertRowAdvice() {}

  @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
  @SuppressWarnings("unchecked")
  static boolean enter(
      @Advice.FieldValue("prefixComputer") Object prefixComputer, @Advice.Argument(0) Object row) {
    if (prefixComputer instanceof Consumer) {
      ((Consumer<Object>) prefixComputer).accept(row);
      return true;
    }
    return false;
  }
}
