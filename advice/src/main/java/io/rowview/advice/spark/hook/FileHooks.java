package io.rowview.advice.spark.hook;

import io.rowview.advice.gate.Gates;
import java.util.function.Predicate;
import net.bytebuddy.asm.Advice;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.jspecify.annotations.Nullable;

/** The advice that takes files over from Spark's writers. */
public final class FileHooks {
  private FileHooks() {}

  /** Spark has opened a file with every setting applied, and has written no row yet. */
  public static final class FileOpened {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object writer, @Advice.AllArguments Object[] arguments) {
      Gates.to(FileGate.class).fileOpened(writer, arguments);
    }
  }

  /**
   * A data writer for partitions or buckets has opened a file, and has not yet kept its writer
   * anywhere else.
   */
  public static final class RenewWriter {
    @Advice.OnMethodExit
    static void exit(@Advice.This FileFormatDataWriter dataWriter) {
      dataWriter.currentWriter_$eq(
          (OutputWriter)
              Gates.to(FileGate.class).partitionFileOpened(dataWriter, dataWriter.currentWriter()));
    }
  }

  /**
   * Spark is about to copy a row's data columns for the current file. A file that takes the whole
   * row instead is marked by a JDK interface, so that no gate is passed for each row.
   */
  public static final class WriteRecord {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("unchecked")
    static boolean enter(
        @Advice.This FileFormatDataWriter dataWriter, @Advice.Argument(0) Object row) {
      Object file = dataWriter.currentWriter();
      return file instanceof Predicate && ((Predicate<Object>) file).test(row);
    }
  }

  /** Spark's loop over a task's rows has failed, and encoders may still hold earlier rows. */
  public static final class FirstErrorOfLoop {
    @Advice.OnMethodExit(onThrowable = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
    static void exit(
        @Advice.This Object dataWriter,
        @Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
      if (thrown != null) {
        thrown = Gates.to(FileGate.class).firstErrorOfLoop(dataWriter, thrown);
      }
    }
  }

  /**
   * A V2 write has a loop of its own, and has aborted its data writer by the time that it throws.
   */
  public static final class FirstErrorOfTask {
    @Advice.OnMethodEnter
    static void enter() {
      Gates.to(FileGate.class).v2TaskBegun();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The assignment is inlined, and replaces what is thrown.
    static void exit(@Advice.Thrown(readOnly = false) @Nullable Throwable thrown) {
      if (thrown != null) {
        thrown = Gates.to(FileGate.class).firstErrorOfTask(thrown);
      }
    }
  }
}
