/** Starts JVMs, and reads their files and reports, for the tests, the demo and the benchmarks. */
@NullMarked
package io.rowview.apps.compare;

import org.jspecify.annotations.NullMarked;
