/** Python's functions in a Spark that is driven from Java, for the tests and the benchmarks. */
@NullMarked
package io.rowview.apps.python;

import org.jspecify.annotations.NullMarked;
