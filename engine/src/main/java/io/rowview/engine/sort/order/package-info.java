/** Compares and sorts rows that lie in columns, in Spark's order of values. */
@NullMarked
package io.rowview.engine.sort.order;

import org.jspecify.annotations.NullMarked;
