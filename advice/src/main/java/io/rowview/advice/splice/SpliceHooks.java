package io.rowview.advice.splice;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** The advice that is inlined where Spark makes its builders of rows. */
@SuppressWarnings("UnusedVariable") // An assignment is inlined, and replaces Spark's result.
final class SpliceHooks {
  private SpliceHooks() {}

  static final class Stage {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false, typing = DYNAMIC) Object rows) {
      rows = Gates.to(SpliceGate.class).stageMade(rows);
    }
  }

  /** Operators use the one overload that takes their input's attributes. */
  static final class Projection {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Object fields,
        @Advice.Argument(value = 1, optional = true) Object input,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object projection) {
      if (input != null) {
        projection = Gates.to(SpliceGate.class).projectionMade(projection, fields, input);
      }
    }
  }
}
