package io.rowview.advice.splice;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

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

  static final class Generation {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Object enter(@Advice.Argument(0) Object fields) {
      return Gates.to(SpliceGate.class).knownProjection(fields);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Object fields,
        @Advice.Enter @Nullable Object known,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object projection) {
      projection =
          known != null
              ? known
              : Gates.to(SpliceGate.class).projectionGenerated(projection, fields);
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
