package io.rowview.agent.example;

import io.rowview.advice.gate.Gates;
import io.rowview.catalog.AdvicePackage;
import io.rowview.catalog.Gate;
import io.rowview.catalog.Hook;
import io.rowview.matrix.Patch;
import java.util.List;
import net.bytebuddy.asm.Advice;

/** Advice for a made-up library, whose one method returns nothing until it is hooked. */
public final class ExampleAdvice implements AdvicePackage {
  public static final String TABLE = "org.apache.example.Table";

  @Override
  public List<Gate> gates() {
    return List.of(Gate.of(ExampleGate.class, ExampleEntry.class));
  }

  @Override
  public List<Hook> hooks() {
    return List.of(new Hook(TABLE, "get", ExampleAdvice.Get.class, Patch.WRITERS));
  }

  static final class Get {
    @Advice.OnMethodExit
    @SuppressWarnings("UnusedVariable") // The assignment is inlined.
    static void exit(@Advice.Return(readOnly = false) Object result) {
      result = Gates.to(ExampleGate.class).describe();
    }
  }
}
