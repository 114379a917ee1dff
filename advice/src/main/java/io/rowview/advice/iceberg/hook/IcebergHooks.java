package io.rowview.advice.iceberg.hook;

import io.rowview.advice.gate.Gates;
import net.bytebuddy.asm.Advice;

/** The advice that is inlined into Iceberg's writers and readers. */
public final class IcebergHooks {
  private IcebergHooks() {}

  /** Every write task of Iceberg begins by asking a factory for its data writer. */
  public static final class ObserveFactory {
    @Advice.OnMethodEnter
    static void enter(@Advice.This Object factory) {
      Gates.to(IcebergGate.class).taskBegun(factory);
    }
  }

  /** The factory has made the writer that Spark's loop will call. */
  public static final class DataWriterMade {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object factory, @Advice.Return Object dataWriter) {
      Gates.to(IcebergGate.class).dataWriterMade(factory, dataWriter);
    }
  }

  /**
   * Iceberg has made the writer of a data file with every setting applied, and has written no row
   * yet.
   */
  public static final class DataFileOpened {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This Object rollingWriter,
        @Advice.Argument(0) Object file,
        @Advice.Return Object fileWriter) {
      Gates.to(IcebergGate.class).fileOpened(rollingWriter, file, fileWriter);
    }
  }

  /** The iterator has opened its file, and has read no row group yet. */
  public static final class ReadingBegun {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object file, @Advice.Return Object iterator) {
      Gates.to(IcebergGate.class).readingBegun(file, iterator);
    }
  }

  /** A task's message to the driver lists its files, with their rows and sizes. */
  public static final class ObserveCommit {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object message) {
      Gates.to(IcebergGate.class).taskCommitted(message);
    }
  }
}
