/** Multiplies each dimension of a write by ten, and compares what grows with stock. */
@NullMarked
package io.rowview.bench.sweep;

import org.jspecify.annotations.NullMarked;
