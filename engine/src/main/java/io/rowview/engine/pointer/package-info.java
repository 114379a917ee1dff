/** Sorts the pointers to the rows that one of Spark's own sorters holds. */
@NullMarked
package io.rowview.engine.pointer;

import org.jspecify.annotations.NullMarked;
