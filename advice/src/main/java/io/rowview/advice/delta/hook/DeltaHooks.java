package io.rowview.advice.delta.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;

/** The advice that is inlined into Delta Lake's write task. */
public final class DeltaHooks {
  private DeltaHooks() {}

  /**
   * Spark deserializes a task's function, with all that it has captured, before it computes the
   * task's RDD.
   */
  public static final class FunctionRead {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Object function) {
      Gates.to(DeltaGate.class).functionRead(function);
    }
  }

  /** A task of an unknown Delta reports why it has gained less. */
  public static final class ObserveDeltaTask {
    @Advice.OnMethodEnter
    static void enter() {
      Gates.to(DeltaGate.class).taskBegun();
    }
  }

  /** Delta calls this once per write task, where Spark would call its own. */
  public static final class ExecuteDeltaTask {
    @Advice.OnMethodEnter
    @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Delta's argument.
    static void enter(
        @Advice.Argument(0) Object description,
        @Advice.Argument(value = 6, readOnly = false, typing = Assigner.Typing.DYNAMIC)
            Object input,
        @Advice.Argument(7) Object concurrentWriters) {
      input = Gates.to(DeltaGate.class).takeInput(description, input, concurrentWriters);
    }
  }
}
