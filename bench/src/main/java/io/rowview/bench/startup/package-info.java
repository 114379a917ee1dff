/** Measures what the agent adds to Spark's start. */
@NullMarked
package io.rowview.bench.startup;

import org.jspecify.annotations.NullMarked;
