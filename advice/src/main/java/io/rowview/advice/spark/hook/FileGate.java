package io.rowview.advice.spark.hook;

/** How the files of any format are taken over from Spark's writers. */
public interface FileGate {
  /** A format's writer has been constructed with these arguments, and has had no row yet. */
  void fileOpened(Object writer, Object[] arguments);

  /**
   * Returns the writer that a partitioning data writer is to keep for the file it has just opened.
   */
  Object partitionFileOpened(Object dataWriter, Object writer);

  /** Returns the error that a data writer's loop is to throw in place of this one. */
  Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown);

  /** A V2 write is about to make its data writer. */
  void v2TaskBegun();

  /** As {@link #firstErrorOfLoop}, for a V2 write, which calls its data writer row by row. */
  Throwable firstErrorOfTask(Throwable thrown);
}
