package io.rowview.gate;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What Iceberg's patched code calls. Like {@code SparkGate}, it is one class file that is defined
 * again for each copy of the library.
 */
public abstract class IcebergGate {
  private static volatile @Nullable Supplier<?> opener;
  private static volatile @Nullable IcebergGate entry;

  /** The entry is made at the first call, since the agent opens a gate while a class is loading. */
  public static void open(Supplier<?> entryMaker) {
    opener = entryMaker;
  }

  /** An entry has no state of its own, so two threads may each make one. */
  public static IcebergGate get() {
    IcebergGate known = entry;
    if (known == null) {
      known = (IcebergGate) Objects.requireNonNull(opener, "rowview's gate").get();
      entry = known;
    }
    return known;
  }

  /** Spark has asked one of Iceberg's factories for the task's data writer, on whatever build. */
  public abstract void taskBegun(Object factory);

  /** The factory of appends and overwrites has made that writer, which has had no row yet. */
  public abstract void dataWriterMade(Object factory, Object dataWriter);

  /** A rolling writer has made the writer of its next data file. */
  public abstract void fileOpened(Object rollingWriter, Object file, Object fileWriter);

  /** The task has closed its files, and lists them in this message, on whatever build. */
  public abstract void taskCommitted(Object message);
}
