package io.rowview.advice.spark.hook;

/** How a write task's input is taken over from Spark. */
public interface InputGate {
  void beforeCompute(Object rdd);

  /** As {@link #v2FunctionRead}, for a function of Spark's writer of files. */
  void functionRead(Object function);

  /** Returns the iterator that the write task is to use. No row has been read. */
  Object takeInput(Object description, Object rows, Object concurrentWriters);

  /** Returns whether every row has been written, and every file closed. */
  boolean writeAll(Object dataWriter, Object rows);

  /**
   * The function of a V2 write has been deserialized. If it is a task's, none of that task's RDDs
   * has been computed yet.
   */
  void v2FunctionRead(Object function);

  /** Returns the iterator that a V2 write task is to use. It has no data writer yet. */
  Object takeV2Input(Object writingTask, Object factory, Object rows);

  /** Returns the result of a V2 write task that has used this iterator. */
  Object v2Result(Object rows, Object result);
}
