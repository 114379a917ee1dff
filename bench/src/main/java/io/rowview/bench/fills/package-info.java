/** JMH benchmarks of Spark's vectors, with and without the agent. */
@NullMarked
package io.rowview.bench.fills;

import org.jspecify.annotations.NullMarked;
