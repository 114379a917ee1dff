package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** The advice that notices a write task, on whatever build of Spark. */
public final class ReportHooks {
  private ReportHooks() {}

  /** A task's CPU time counts from here. */
  public static final class ObserveStart {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object context) {
      Gates.to(ReportGate.class).taskStarted(context);
    }
  }

  /** A task may fail before it has a data writer, and must report all the same. */
  public static final class ObserveTask {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) Object description, @Advice.Argument(5) Object committer) {
      Gates.to(ReportGate.class).taskBegun(description, committer);
    }
  }

  /** Delta and V2 writes never call {@code executeTask}, but they make a data writer. */
  public static final class ObserveWriter {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This Object dataWriter,
        @Advice.Argument(0) Object description,
        @Advice.Argument(2) Object committer) {
      Gates.to(ReportGate.class).dataWriterMade(dataWriter, description, committer);
    }
  }
}
