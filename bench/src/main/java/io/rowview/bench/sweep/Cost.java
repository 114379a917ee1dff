package io.rowview.bench.sweep;

import java.util.Set;

/**
 * What one run took. Whatever its step did not measure is 0.
 *
 * @param patches those that did work in it
 */
record Cost(long taskNanos, long heapBytes, long diskBytes, Set<String> patches) {}
