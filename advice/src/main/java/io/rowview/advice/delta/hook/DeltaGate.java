package io.rowview.advice.delta.hook;

/** What Delta Lake's patched code calls. Each copy of the library has its own. */
public interface DeltaGate {
  /**
   * One of the write's functions has been deserialized. If it is a task's, none of that task's RDDs
   * has been computed yet.
   */
  void functionRead(Object function);

  /** Delta's write task has begun, on whatever build. */
  void taskBegun();

  /** Returns the iterator that the write task is to use. */
  Object takeInput(Object description, Object rows, Object concurrentWriters);
}
