/** JMH benchmarks of the engine's inner loops, beside stock's. */
@NullMarked
package io.rowview.bench.kernels;

import org.jspecify.annotations.NullMarked;
