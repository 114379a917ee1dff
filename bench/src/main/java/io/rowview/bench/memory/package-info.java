/** Measures peak live heap beside stock's. */
@NullMarked
package io.rowview.bench.memory;

import org.jspecify.annotations.NullMarked;
