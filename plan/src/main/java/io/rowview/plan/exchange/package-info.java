/** Finds the map side of an exchange in a task's RDDs, and the source of its rows. */
@NullMarked
package io.rowview.plan.exchange;

import org.jspecify.annotations.NullMarked;
