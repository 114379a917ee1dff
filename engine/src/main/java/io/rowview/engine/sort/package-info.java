/** Stands in for Spark's sort, by grouping where that is enough, and else by a sort in columns. */
@NullMarked
package io.rowview.engine.sort;

import org.jspecify.annotations.NullMarked;
