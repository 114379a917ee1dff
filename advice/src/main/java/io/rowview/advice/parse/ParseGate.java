package io.rowview.advice.parse;

import org.jspecify.annotations.Nullable;

/** What Spark's patched readers of text call. Each method returns what Spark is to go on with. */
public interface ParseGate {
  void beforeCompute(Object rdd);

  /** Spark has opened a file of lines, and checked its header. */
  Object linesOpened(Object rows, Object hadoop, Object split);

  /** Nothing if Spark is to parse this file of multi-line records by itself. */
  @Nullable Object parseStream(Object stream, Object parser, Object headerChecker, Object schema);

  /** Spark has made the parser of a {@code from_json} or a {@code from_csv}. */
  Object parserMade(Object parser);

  /** The lines of a partition, from which Spark is about to infer types. */
  Object linesToInferFrom(Object options, Object lines);

  /** The tokens of what {@link #linesToInferFrom} has returned. */
  Object tokensToInferFrom(Object lines, Object tokens);

  /** The arguments of the function that infers the type of a partition of JSON. */
  Object[] jsonToInferFrom(Object[] arguments);
}
