package io.rowview.gate;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What Spark's patched code calls. It is a single class file that names only the JDK, so that the
 * agent can define a copy in each class loader that has a Spark, which need not see the jar.
 */
public abstract class SparkGate {
  private static volatile @Nullable Supplier<?> opener;
  private static volatile @Nullable SparkGate entry;

  /** The entry is made at the first call, since the agent opens a gate while a class is loading. */
  public static void open(Supplier<?> entryMaker) {
    opener = entryMaker;
  }

  public static boolean isOpen() {
    return opener != null;
  }

  public static SparkGate get() {
    SparkGate known = entry;
    return known != null ? known : makeEntry();
  }

  private static synchronized SparkGate makeEntry() {
    SparkGate made = entry;
    if (made == null) {
      made = (SparkGate) Objects.requireNonNull(opener, "rowview's gate").get();
      entry = made;
    }
    return made;
  }

  /** Spark's own write task has begun. It may fail before it has a data writer. */
  public abstract void taskBegun(Object description, Object committer);

  /** Every file write makes a data writer: V2's and Delta's too. */
  public abstract void dataWriterMade(Object dataWriter, Object description, Object committer);

  /** A table format runs the task on this thread, as its own entry has found. */
  public abstract void tableTaskBegun(Object table);

  /** As {@link #tableTaskBegun}, but before the task computes an RDD. */
  public abstract void tableTaskExpected(
      Object table, Object description, Object committer, Object concurrentWriters);

  /** The engine's task on this thread, in an {@code Optional}, for a table format's entry. */
  public abstract Object begunTask();

  /**
   * The function of a V2 write has been deserialized. If it is a task's, none of that task's RDDs
   * has been computed yet.
   */
  public abstract void v2FunctionRead(Object function);

  /** Returns the iterator that a V2 write task is to use. It has no data writer yet. */
  public abstract Object takeV2Input(Object writingTask, Object factory, Object rows);

  /** Returns the result of a V2 write task that has used this iterator. */
  public abstract Object v2Result(Object rows, Object result);

  public abstract void beforeCompute(Object rdd);

  /** Spark's Parquet reader will take a column chunk's data pages from this reader. */
  public abstract void columnOpened(Object pageReader);

  /**
   * Spark's Parquet reader is about to decode a piece of a page. Returns true if that has been
   * done, and else nothing, or a {@code Runnable} to call once Spark has done it.
   */
  public abstract @Nullable Object decodePiece(Object levelReader, Object[] arguments);

  /** As {@link #decodePiece}, for the nulls and ranges of a nested column. */
  public abstract @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions);

  /** Returns the iterator that the write task is to use. No row has been read. */
  public abstract Object takeInput(Object description, Object rows, Object concurrentWriters);

  /** Returns whether every row has been written, and every file closed. */
  public abstract boolean writeAll(Object dataWriter, Object rows);

  /** Whether parquet-java would search this configuration in vain for settings of columns. */
  public abstract boolean lacksColumnSettings(Object configuration);

  /** A format's writer has been constructed with these arguments, and has had no row yet. */
  public abstract void fileOpened(Object writer, Object[] arguments);

  /**
   * Returns the writer that a partitioning data writer is to keep for the file it has just opened.
   */
  public abstract Object partitionFileOpened(Object dataWriter, Object writer);

  /** Returns the stream that a text format's writer is to use. */
  public abstract Object textStreamOpened(Object stream, Object path);

  /** Returns the error that a data writer's loop is to throw in place of this one. */
  public abstract Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown);

  /** As {@link #firstErrorOfLoop}, for a V2 write, which calls its data writer row by row. */
  public abstract Throwable firstErrorOfTask(Throwable thrown);

  /** For the Spark plugin, which may have its own copy of every other class of ours. */
  public abstract void sendReportsTo(@Nullable Consumer<String> subscriber);
}
