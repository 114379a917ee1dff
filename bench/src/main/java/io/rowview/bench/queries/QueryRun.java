package io.rowview.bench.queries;

/**
 * What one run of a query gave.
 *
 * @param taskNanos Spark's {@code executorCpuTime}, over all stages
 * @param result a hash of the rows, in their order
 */
record QueryRun(long taskNanos, int result, long shuffledRows, long shuffledBytes) {
  /** All but the time. */
  String outcome() {
    return "result %x after %d rows in %d bytes".formatted(result, shuffledRows, shuffledBytes);
  }
}
