/** Runs a benchmark's side in a JVM of its own. */
@NullMarked
package io.rowview.bench.jvm;

import org.jspecify.annotations.NullMarked;
