/** What the RDDs of a task say about the operators that made them. */
@NullMarked
package io.rowview.plan.rdd;

import org.jspecify.annotations.NullMarked;
