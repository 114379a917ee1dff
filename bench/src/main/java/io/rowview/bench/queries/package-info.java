/** Compares TPC-H's queries, which write nothing, with and without the agent. */
@NullMarked
package io.rowview.bench.queries;

import org.jspecify.annotations.NullMarked;
