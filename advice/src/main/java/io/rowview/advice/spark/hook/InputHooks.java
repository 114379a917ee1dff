package io.rowview.advice.spark.hook;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import io.rowview.advice.gate.Gates;
import java.util.function.Consumer;
import net.bytebuddy.asm.Advice;

/** The advice that takes a write task's input over from Spark. */
public final class InputHooks {
  private InputHooks() {}

  /** Without generated code, a write's scan and sort have begun before {@code executeTask}. */
  public static final class Compute {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object rdd) {
      Gates.to(InputGate.class).beforeCompute(rdd);
    }
  }

  /** A write that is not planned, as a stream's, has no RDD of its own. */
  public static final class FunctionRead {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Object function) {
      Gates.to(InputGate.class).functionRead(function);
    }
  }

  /** Spark calls this once per write task, before it has read a row. */
  public static final class ExecuteTask {
    @Advice.OnMethodEnter
    @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's argument.
    static void enter(
        @Advice.Argument(0) Object description,
        @Advice.Argument(value = 6, readOnly = false, typing = DYNAMIC) Object input,
        @Advice.Argument(7) Object concurrentWriters) {
      input = Gates.to(InputGate.class).takeInput(description, input, concurrentWriters);
    }
  }

  /** Spark's row-at-a-time write loop, which is skipped if the write path has done its work. */
  public static final class WriteWithIterator {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.This Object dataWriter, @Advice.Argument(0) Object input) {
      return Gates.to(InputGate.class).writeAll(dataWriter, input);
    }
  }

  /** The sorter is final, so the one that feeds a writer is marked by its prefix computer. */
  public static final class InsertRow {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("unchecked")
    static boolean enter(
        @Advice.FieldValue("prefixComputer") Object prefixComputer,
        @Advice.Argument(0) Object row) {
      if (prefixComputer instanceof Consumer) {
        ((Consumer<Object>) prefixComputer).accept(row);
        return true;
      }
      return false;
    }
  }

  /** A V2 write has no RDD of its own, so it is noticed as its task's function is deserialized. */
  public static final class V2FunctionRead {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Object function) {
      Gates.to(InputGate.class).v2FunctionRead(function);
    }
  }

  /** Spark calls this once per V2 write task, and its result has the number of rows. */
  public static final class V2Task {
    @Advice.OnMethodEnter
    static Object enter(
        @Advice.This Object writingTask,
        @Advice.Argument(0) Object factory,
        @Advice.Argument(value = 2, readOnly = false, typing = DYNAMIC) Object input) {
      input = Gates.to(InputGate.class).takeV2Input(writingTask, factory, input);
      return input;
    }

    @Advice.OnMethodExit
    @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces Spark's result.
    static void exit(
        @Advice.Enter Object input,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object result) {
      result = Gates.to(InputGate.class).v2Result(input, result);
    }
  }
}
