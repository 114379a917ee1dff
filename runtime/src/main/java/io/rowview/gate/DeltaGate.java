package io.rowview.gate;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What Delta Lake's patched code calls. Like {@code SparkGate}, it is one class file that is
 * defined again for each copy of the library.
 */
public abstract class DeltaGate {
  private static volatile @Nullable Supplier<?> opener;
  private static volatile @Nullable DeltaGate entry;

  /** The entry is made at the first call, since the agent opens a gate while a class is loading. */
  public static void open(Supplier<?> entryMaker) {
    opener = entryMaker;
  }

  /** An entry has no state of its own, so two threads may each make one. */
  public static DeltaGate get() {
    DeltaGate known = entry;
    if (known == null) {
      known = (DeltaGate) Objects.requireNonNull(opener, "rowview's gate").get();
      entry = known;
    }
    return known;
  }

  /**
   * One of the write's functions has been deserialized. If it is a task's, none of that task's RDDs
   * has been computed yet.
   */
  public abstract void functionRead(Object function);

  /** Delta's write task has begun, on whatever build. */
  public abstract void taskBegun();

  /** Returns the iterator that the write task is to use. */
  public abstract Object takeInput(Object description, Object rows, Object concurrentWriters);
}
