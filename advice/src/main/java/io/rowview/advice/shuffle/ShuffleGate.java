package io.rowview.advice.shuffle;

import org.jspecify.annotations.Nullable;

/** What Spark's patched shuffle calls. Each method returns what Spark is to go on with. */
public interface ShuffleGate {
  void beforeCompute(Object rdd);

  /** One of Spark's two writers of serialized rows is about to pull these records. */
  Object recordsFor(Object writer, Object records);

  /** The sample and the number of keys, or nothing if Spark is to draw them itself. */
  @Nullable Object drawSample(Object keys, int size, long seed, Object classTag);

  /** Spark has made its deserializer of a stream, and has read nothing of that. */
  Object blockOpened(Object deserializer, Object stream, int fields);

  /** The rows of a partition of a shuffle, none of which has been read. */
  Object shuffleOpened(Object rdd, Object rows);
}
